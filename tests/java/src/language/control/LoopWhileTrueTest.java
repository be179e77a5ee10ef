package language.control;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * Loops without a condition end at their break or return, and a loop with an empty body still
 * counts.
 */
class LoopWhileTrueTest {
    static int collatz(int n) {
        int steps = 0;
        while (true) {
            if (n == 1) {
                break;
            }
            n = n % 2 == 0 ? n / 2 : 3 * n + 1;
            steps++;
        }
        int root;
        for (root = 0; root * root < steps; root++) {
        }
        for (;;) {
            if (++steps % 8 == 0) {
                return steps * 100 + root;
            }
        }
    }

    @Test
    void loopWhileTrue() {
        int[] out = new int[64];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = collatz(getGlobalId() + 1);
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(collatz(i + 1), out[i], "collatz " + (i + 1));
        }
    }
}
