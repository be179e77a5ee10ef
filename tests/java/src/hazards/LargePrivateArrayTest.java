package hazards;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** 64 KB of scratch for each work-item does not overrun the driver's stack. */
class LargePrivateArrayTest {
    static int shuffle(int seed) {
        int[] scratch = new int[16384];
        for (int k = 0; k < 16384; k++) {
            scratch[(k * 31 + seed) & 16383] = k;
        }
        int at = seed & 16383;
        for (int k = 0; k < 100; k++) {
            at = scratch[at];
        }
        return at;
    }

    @Test
    void largePrivateArray() {
        int[] out = new int[4096];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = shuffle(getGlobalId());
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(shuffle(i), out[i], "out " + i);
        }
    }
}
