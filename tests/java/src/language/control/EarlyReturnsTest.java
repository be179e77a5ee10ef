package language.control;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * A return inside a loop or branch leaves only its own method, and a return from run skips the
 * rest.
 */
class EarlyReturnsTest {
    static int indexOf(int[] values, int wanted) {
        if (wanted < 0) {
            return -2;
        }
        for (int k = 0; k < values.length; k++) {
            if (values[k] == wanted) {
                return k;
            }
            if (values[k] > wanted) {
                break;
            }
        }
        return -1;
    }

    @Test
    void earlyReturns() {
        int[] primes = {2, 3, 5, 7, 11};
        int[] out = new int[12];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                if (i >= out.length) {
                    return;
                }
                out[i] = 50;
                if (i == 4) {
                    return;
                }
                out[i] = indexOf(primes, i - 1);
            }
        };
        kernel.execute(16);
        assertOnDevice(kernel);
        assertExact(new int[] {-2, -1, -1, 0, 50, -1, 2, -1, 3, -1, -1, -1}, out, "out");
    }
}
