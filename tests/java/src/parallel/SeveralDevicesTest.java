package parallel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Scope;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.kernel.KernelManager;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import support.FreshJvm;

/** One call on two of PoCL's devices, or on a GPU and one of those. */
class SeveralDevicesTest {
    private static final Device BEST = KernelManager.instance().bestDevice();
    private static final boolean HAS_GPU = BEST.getType() == Device.TYPE.GPU;
    private static final Pattern PART =
            Pattern.compile(" on (.*)\n(    at .*\n)?  Range: .*\n  Part: ");

    private static FreshJvm twoDevices() {
        return new FreshJvm().environment("POCL_DEVICES", HAS_GPU ? "pthread" : "pthread basic")
                .options("-Dbc2cl.device=" + (HAS_GPU ? "gpu+cpu" : "cpu+cpu"),
                        "-Dbc2cl.explain=true", "-Dbc2cl.strict=true", "-XX:TieredStopAtLevel=1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"shared", "copies"})
    void eachRunsAPart(String memory) {
        String output = twoDevices().run(Workout.class, memory, "map", "stencil", "rows",
                "reductions", "groups", "fault").assertSuccess();
        String[] sections = output.split("== ");
        assertEquals(7, sections.length);
        for (int i = 1; i < sections.length; i++) {
            assertEquals(2, PART.matcher(sections[i]).results().map(part -> part.group(1))
                    .distinct().count(), sections[i]);
        }
    }

    @Test
    void whatCannotBeSharedRunsOnOneAndSaysWhy() {
        String output = twoDevices().run(Workout.class, "copies", "passes", "overlap", "kept")
                .assertSuccess();
        assertFalse(output.contains("Part: "), output);
        for (String reason : List.of("it has several passes", "one part may write elements of",
                "its data stays there")) {
            assertTrue(output.contains("runs on one device, since " + reason), output);
        }
    }

    @Test
    void partsMayAlsoBeTooLargeForTheirDevices() {
        String output = twoDevices().options("-Dbc2cl.deviceMemory=600k")
                .run(Workout.class, "copies", "stencil").assertSuccess();
        assertTrue(output.contains("Part: ") && output.contains("through windows"), output);
    }

    @Test
    void theJniCheckerLosesNoWrites() {
        String output = twoDevices().options("-Xcheck:jni").run(Workout.class, "shared", "stencil")
                .assertSuccess();
        assertTrue(PART.matcher(output).find(), output);
        assertFalse(output.contains("WARNING in native") || output.contains("Warning: "), output);
    }

    @Test
    void badChoicesAreRefused() {
        String output = twoDevices().options("-Dbc2cl.device=0+0")
                .run(Workout.class, "shared", "map").output();
        assertTrue(output.contains("matches no device for \"0\" that is not named before"), output);
        OpenCLDevice device = OpenCLDevice.listDevices(null).get(0);
        assertThrows(IllegalArgumentException.class,
            () -> Scope.on(device, JavaDevice.THREAD_POOL));
        assertThrows(IllegalArgumentException.class, () -> Scope.on(null));
    }
}
