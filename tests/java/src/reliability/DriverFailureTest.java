package reliability;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import reliability.Layer.Failure;
import support.FreshJvm;

/** Whatever the driver does, a call gives right results or throws with the cause. */
class DriverFailureTest {
    private static void sweep(FreshJvm jvm, String memory, Scenario... scenarios) {
        List<String> arguments = new ArrayList<>(List.of(memory));
        for (Scenario scenario : scenarios) {
            EnumSet.range(Failure.ONE_CALL, Failure.NO_MORE_MEMORY)
                    .forEach(how -> arguments.add(scenario + ":" + how));
        }
        sweep(jvm, arguments.toArray(new String[0]));
    }

    private static void sweep(FreshJvm jvm, String... arguments) {
        System.out.print(jvm.options("-Dcom.aparapi.logLevel=OFF").limit(1800)
                .run(FailureSweep.class, arguments).assertSuccess());
    }

    @Test
    void eachCallAndAllocationOfAFirstRunFailsInTurn() {
        sweep(Layer.jvm(), "shared", "FIRST_RUN:ONE_CALL", "FIRST_RUN:ONE_ALLOCATION");
    }

    @Test
    void eachCallAndAllocationFailsInTurnOnSharedMemory() {
        sweep(Layer.jvm(), "shared", Scenario.PASSES, Scenario.BOUND);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shared", "copied"})
    void anAbortedKernelIsNoticed(String memory) {
        sweep(Layer.jvm(), memory, "PASSES:ABORTED_KERNEL", "EXPLICIT:ABORTED_KERNEL",
                "BOUND:ABORTED_KERNEL");
    }

    @Test
    void eachCallAndAllocationFailsInTurnOnCopies() {
        sweep(Layer.jvm(), "copied", Scenario.ONE_PASS, Scenario.EXPLICIT, Scenario.QUEUED);
    }

    @ParameterizedTest
    @Tag("long")
    @ValueSource(strings = {"shared", "copied", "gpu"})
    void everyScenario(String memory) {
        sweep(Layer.jvm(), memory, Scenario.values());
        sweep(Layer.jvm().options("-Dcom.aparapi.enableProfiling=true"), memory, Scenario.PASSES,
                Scenario.EXPLICIT);
    }

    @Test
    @Tag("long")
    void throughWindows() {
        sweep(Layer.jvm().options("-Dbc2cl.deviceMemory=500k"), "copied", Scenario.ONE_PASS);
    }

    /** Each new class has yet to see either device fail. */
    @Test
    @Tag("long")
    void onTwoDevices() {
        sweep(Layer.jvm().environment("POCL_DEVICES", "pthread basic")
                .options("-Dbc2cl.device=cpu+cpu"), "copied", "FIRST_RUN:ONE_CALL");
    }

    @Test
    @Tag("long")
    void aBuildFromSource(@TempDir Path cache) {
        sweep(Layer.jvm().environment("XDG_CACHE_HOME", cache.toString())
                .options("-DfromSource=true"), "shared", Scenario.FIRST_RUN);
    }

    /** The sweeps take over where the process has its devices and their context. */
    @ParameterizedTest
    @Tag("long")
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ABORTED_KERNEL")
    void startingUp(Failure failure) {
        boolean allocates = failure.name().matches("ONE_ALLOCATION|NO_MORE_MEMORY");
        String output = "";
        for (int nth = 1; allocates ? nth < 6 : !output.contains("failed clCreateContext"); nth++) {
            output = Layer.jvm().run(StartUp.class, failure.name(), "" + nth).assertSuccess();
            assertTrue(!output.contains("failed null"), output);
            assertTrue(output.contains("on device true") || output.contains("WARNING"), output);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aModestDevice(boolean shared) {
        Layer.jvm().run(DeviceLimits.class, String.valueOf(shared)).assertSuccess();
    }

    @ParameterizedTest
    @ValueSource(strings = {"copiedBuffers", "copiedPins", "copiedPinsOnAGpu"})
    void memoryMayBeCopiedUnasked(String quirk) {
        Layer.jvm().run(Quirks.class, quirk).assertSuccess();
    }

    @Test
    void callsInAScopeAreQueuedAndAnAbortedOneIsNoticed() {
        Layer.jvm().run(Quirks.class, "queued").assertSuccess();
    }

    @Test
    void aGpuFindsTheGapsInItsStores() {
        Layer.jvm().run(Quirks.class, "gaps").assertSuccess();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aGpuMayDriveADisplay(boolean drivesDisplay) {
        Layer.jvm().run(Quirks.class, String.valueOf(drivesDisplay)).assertSuccess();
    }

    @Test
    void anUnusableDeviceIsLeftOut() {
        for (String[] pretence : new String[][] {{"" + Layer.DEVICE_VERSION, "OpenCL 1.1 CUDA"},
            {"" + Layer.DEVICE_ENDIAN_LITTLE, "0"}}) {
            String output = Layer.jvm().run(StartUp.class, pretence).assertSuccess();
            assertTrue(output.contains("on device false"), output);
        }
    }
}
