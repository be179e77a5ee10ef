package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** One helper accepts both an array field and an array made inside the kernel. */
class HelperTakesFieldAndScratchArrayTest {
    static final class Subject extends Kernel {
        final int[] base = {5, 6, 7}, out = new int[32];

        int sumOfThree(int[] values) {
            return values[0] + values[1] + values[2];
        }

        @Override
        public void run() {
            int i = getGlobalId();
            int[] scratch = new int[3];
            scratch[0] = i;
            scratch[2] = 2 * i;
            out[i] = sumOfThree(base) + sumOfThree(scratch);
        }
    }

    @Test
    void helperTakesFieldAndScratchArray() {
        Subject kernel = new Subject();
        kernel.execute(32);
        assertOnDevice(kernel);
        for (int i = 0; i < 32; i++) {
            assertExact(18 + 3 * i, kernel.out[i], "out[" + i + "]");
        }
    }
}
