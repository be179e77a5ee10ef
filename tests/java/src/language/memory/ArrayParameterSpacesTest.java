package language.memory;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import org.junit.jupiter.api.Test;

/** One method accepts global, constant, local and private arrays. */
class ArrayParameterSpacesTest {
    static final class Sums extends Kernel {
        final int[] plain = {1, 2, 3, 4};
        @Constant final int[] fixed = {10, 20, 30, 40};
        @Local final int[] shared = new int[4];
        final int[] out = new int[16];

        static int sum(int[] values) {
            int total = 0;
            for (int k = 0; k < 4; k++) {
                total += values[k];
            }
            return total;
        }

        @Override
        public void run() {
            int i = getGlobalId();
            shared[getLocalId()] = 100 * i;
            localBarrier();
            int[] own = new int[4];
            own[i % 4] = 10_000 * i;
            out[i] = sum(plain) + sum(fixed) + sum(shared) + sum(own);
            localBarrier();
        }
    }

    @Test
    void arrayParameterSpaces() {
        Sums kernel = new Sums();
        kernel.execute(Range.create(16, 4));
        assertOnDevice(kernel);
        for (int i = 0; i < 16; i++) {
            assertExact(110 + 1600 * (i / 4) + 600 + 10_000 * i, kernel.out[i], "out " + i);
        }
    }
}
