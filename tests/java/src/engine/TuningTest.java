package engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.OpenCLDevice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import support.FreshJvm;

/** The tuner's variants on translated code, and the two ways of seeing what a launch did. */
class TuningTest {
    @TempDir
    Path folder;

    /** Large enough to run in slices, with sides that no merge divides. */
    static final class Mixture extends Kernel {
        final int[] across = new Random(1).ints(1201 * 3, 0, 8).toArray();
        final int[] down = new Random(2).ints(1013 * 3, 0, 8).toArray();
        final int[] out = new int[1201 * 1013];
        final int[] bins = new int[16];
        int width = 1201;
        int depth = 3;

        int dot(int x, int y) {
            int sum = 0;
            for (int k = 0; k < depth; k++) {
                sum += across[k * width + x] * down[y * depth + k];
            }
            return sum;
        }

        @Override
        public void run() {
            int x = getGlobalId(0);
            int y = getGlobalId(1);
            out[y * width + x] += dot(x, y);
            atomicAdd(bins, down[y], 1);
        }

        public static void main(String[] arguments) {
            Mixture kernel = new Mixture();
            ((OpenCLDevice) kernel.getTargetDevice()).setSharedMemory(false);
            int[] out = new int[kernel.out.length];
            int[] bins = new int[kernel.bins.length];
            for (kernel.depth = 3; kernel.depth >= 2; kernel.depth--) {
                kernel.execute(Range.create2D(1201, 1013));
                assertOnDevice(kernel);
                for (int i = 0; i < out.length; i++) {
                    out[i] += kernel.dot(i % 1201, i / 1201);
                    bins[kernel.down[i / 1201]]++;
                }
            }
            assertExact(out, kernel.out, "out");
            assertExact(bins, kernel.bins, "bins");
        }
    }

    private static void assertContains(String text, String... parts) {
        for (String part : parts) {
            assertTrue(text.contains(part), () -> part + " is not in:\n" + text);
        }
    }

    @ParameterizedTest
    @CsvSource({"2, atomics gathered in each group", "6, 4 x 8 work-items to a thread",
        "14, 1 x 4 work-items to a thread"})
    void aForcedVariantGivesTheSameAnswer(int variant, String description) {
        String output = new FreshJvm()
                .options("-Dbc2cl.internal.variant=" + variant, "-Dbc2cl.explain=true")
                .run(Mixture.class).assertSuccess();
        assertContains(output, description, "constants for the scalars");
    }

    @Test
    void aLaunchIsExplainedOnceAndTracedEachTime() throws IOException {
        Path file = folder.resolve("trace.json");
        String output = new FreshJvm().options("-Dbc2cl.explain=true", "-Dbc2cl.trace=" + file)
                .run(Mixture.class).assertSuccess();
        assertEquals(1, output.lines().filter(line -> line.startsWith("bc2cl: ")).count(), output);
        assertContains(output, "Range: 1201 x 1013", "out: copied; 4.87 MB up", "4.87 MB down",
                "bins: 64 bytes", "ArrayIndexOutOfBoundsException at TuningTest.java:");

        String trace = Files.readString(file);
        assertContains(trace, "\"translate\"", "\"build\"", "\"upload out\"", "\"download bins\"");
        String run = "\"name\":\"engine.TuningTest$Mixture.run\"";
        assertEquals(2, trace.lines().filter(line -> line.contains(run)).count());
    }

    @Test
    void aTraceThatCannotBeWrittenIsAnError() {
        FreshJvm.Result result = new FreshJvm()
                .options("-Dbc2cl.trace=" + folder.resolve("missing/trace.json"))
                .run(Mixture.class);
        assertNotEquals(0, result.status());
        assertContains(result.output(), "bc2cl.trace names a file that cannot be written");
    }
}
