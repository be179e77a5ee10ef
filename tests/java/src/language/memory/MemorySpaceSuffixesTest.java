package language.memory;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import org.junit.jupiter.api.Test;

/** The name suffixes for local and constant memory work as the annotations do. */
class MemorySpaceSuffixesTest {
    @Test
    void memorySpaceSuffixes() {
        int[] weights_$constant$ = {1, 10, 100, 1000};
        int[] tile_$local$ = new int[4];
        int[] out = new int[16];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int lane = getLocalId();
                tile_$local$[lane] = getGlobalId();
                localBarrier();
                out[getGlobalId()] = tile_$local$[3 - lane] * weights_$constant$[lane];
                localBarrier();
            }
        };
        kernel.execute(Range.create(16, 4));
        assertOnDevice(kernel);
        for (int i = 0; i < 16; i++) {
            assertExact((i ^ 3) * weights_$constant$[i % 4], out[i], "out " + i);
        }
    }
}
