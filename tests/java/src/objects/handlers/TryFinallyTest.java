package objects.handlers;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A finally block runs on fall-through, continue, break and return, after the result is fixed. */
class TryFinallyTest {
    static int guarded(int n, int[] visits) {
        int total = 0;
        for (int k = 0; k < 6; k++) {
            try {
                if (k == n % 4) {
                    continue;
                }
                if (k + n == 9) {
                    break;
                }
                if (k * n == 12) {
                    return total;
                }
                total += k;
            } finally {
                total += 100;
                visits[n]++;
            }
        }
        return -total;
    }

    @Test
    void tryFinally() {
        int[] out = new int[16], visits = new int[16], expectedVisits = new int[16];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = guarded(getGlobalId(), visits);
            }
        };
        kernel.execute(16);
        assertOnDevice(kernel);
        for (int i = 0; i < 16; i++) {
            assertExact(guarded(i, expectedVisits), out[i], "out " + i);
        }
        assertExact(expectedVisits, visits, "visits");
    }
}
