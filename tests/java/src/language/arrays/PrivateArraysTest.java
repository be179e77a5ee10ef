package language.arrays;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A new array belongs to one work item and starts zeroed every time it is created. */
class PrivateArraysTest {
    static int histogram(int seed) {
        int result = 0;
        for (int round = 0; round < 3; round++) {
            int[] counts = new int[8];
            for (int k = 0; k < 10; k++) {
                counts[(seed + k * k + round) % counts.length]++;
            }
            for (int k = 0; k < counts.length; k++) {
                result = result * 3 + counts[k];
            }
        }
        return result;
    }

    @Test
    void privateArrays() {
        int[] out = new int[256];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = histogram(getGlobalId());
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(histogram(i), out[i], "out " + i);
        }
    }
}
