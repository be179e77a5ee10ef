package calls;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertExact;

import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.device.OpenCLDevice;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import support.FreshJvm;

/** What the steps of the calls cost on a device with memory of its own, as explain tells it. */
class LaunchesTest {
    /** More than a batch of a scan. */
    private static final int COUNT = 1_100_000;

    /** With one thread, PoCL runs groups in order, so none waits in vain. */
    private static FreshJvm explaining() {
        return new FreshJvm().environment("POCL_MAX_PTHREAD_COUNT", "1")
                .options("-Dbc2cl.explain=true", "-Dbc2cl.strict=true", "-Dbc2cl.tune=false");
    }

    @Test
    void nothingMovesButTheKeptArrayAndNoCheckIsLeft() {
        String output = explaining().run(Pipeline.class).assertSuccess();
        assertEquals(1, output.lines().filter(line -> line.contains("MB up")).count(), output);
        for (String cost : List.of("Still checked", "Side exits", "marks what it stores")) {
            assertFalse(output.contains(cost), output);
        }
        assertTrue(output.contains("Group.run"), output);
        assertFalse(output.contains("Plane.run"), "A scan needed a second pass:\n" + output);
    }

    @Test
    void ofSeveralDevicesTheFirstRunsThemWithoutAWarning() {
        String output = explaining().environment("POCL_DEVICES", "pthread pthread")
                .options("-Dbc2cl.device=0+1").run(Pipeline.class, "without a scope")
                .assertSuccess();
        assertFalse(output.contains("runs on one device"), output);
    }

    static final class Pipeline {
        private Pipeline() {
        }

        @SuppressWarnings("try")
        public static void main(String[] arguments) {
            OpenCLDevice.listDevices(null).forEach(device -> device.setSharedMemory(false));
            int[] a = Samples.ints(COUNT, 0xffff);
            int[] expected = Arrays.stream(a).sorted().toArray();
            Arrays.parallelPrefix(expected, Integer::sum);
            int odd = (int) IntStream.of(expected).filter(sum -> sum % 2 != 0).count();
            try (Scope scope = arguments.length == 0 ? Scope.keep(a) : null) {
                Parallel.sort(a);
                Parallel.ints(COUNT, i -> a[i]).prefixSum(a);
                assertExact(IntStream.of(expected).min().getAsInt(),
                        expected[Parallel.ints(COUNT, i -> a[i]).argMin()], "the least");
                assertExact(odd, Parallel.filter(COUNT, i -> a[i] % 2 != 0, (i, place) -> { }),
                        "the odd ones");
            }
            assertExact(expected, a, "the sums");
        }
    }
}
