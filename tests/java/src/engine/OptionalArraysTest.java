package engine;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import support.FreshJvm;

/** Arrays that are null in changing combinations. */
class OptionalArraysTest {
    private static final int COUNT = 1000;

    static final class Layers extends Kernel {
        final int[][] rows = {{1}, {2}};
        final int[] out = new int[COUNT];
        int[] first;
        int[] second;
        int[] third;
        int[] copy;
        boolean insists;

        int at(int[] layer, int i) {
            return layer != null || insists ? layer[i] : -1;
        }

        int sum(int i) {
            return at(first, i) + 3 * at(second, i) + 7 * at(third, i) + rows[i & 1][0];
        }

        @Override
        public void run() {
            int i = getGlobalId();
            out[i] = sum(i);
            if (copy != null) {
                copy[i] = i;
            }
        }

        static int[] layer(int mask, int bit) {
            return (mask >> bit & 1) == 0 ? null : IntStream.range(mask, mask + COUNT).toArray();
        }

        public static void main(String[] arguments) {
            Layers kernel = new Layers();
            for (int round = 0; round < 32; round++) {
                int mask = round % 16;
                kernel.first = layer(mask, 0);
                kernel.second = layer(mask, 1);
                kernel.third = layer(mask, 2);
                kernel.copy = layer(mask, 3);
                kernel.setExplicit(round >= 16);
                assertOnDevice(kernel.execute(COUNT).get(kernel.out));
                assertExact(IntStream.range(0, COUNT).map(kernel::sum).toArray(), kernel.out,
                        "out");
                if (kernel.copy != null) {
                    kernel.get(kernel.copy);
                    assertExact(IntStream.range(0, COUNT).toArray(), kernel.copy, "copy");
                }
            }
            kernel.second = null;
            kernel.insists = true;
            assertFailsWith(NullPointerException.class, () -> kernel.execute(COUNT));
        }
    }

    /** Variants for explicit mode and for the failing call come on top of three translations. */
    @Test
    void sixteenCombinationsNeedFewBuilds(@TempDir Path cache) throws IOException {
        new FreshJvm().options("-Dbc2cl.device=cpu").environment("POCL_CACHE_DIR", cache + "/pocl")
                .environment("XDG_CACHE_HOME", cache.toString()).run(Layers.class).assertSuccess();
        try (Stream<Path> files = Files.walk(cache.resolve("pocl"))) {
            long builds = files.filter(file -> file.endsWith("program.bc")).count();
            assertTrue(builds >= 3 && builds <= 8, builds + " builds");
        }
    }
}
