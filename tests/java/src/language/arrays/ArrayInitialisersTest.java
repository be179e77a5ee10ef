package language.arrays;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * Array initialisers, nested ones and variable arguments make private arrays with the right
 * contents.
 */
class ArrayInitialisersTest {
    static int largest(int... values) {
        int best = Integer.MIN_VALUE;
        for (int value : values) {
            best = Math.max(best, value);
        }
        return best;
    }

    static float compute(int n) {
        float[] weights = {0.5f, n, -n};
        int[][] steps = {{1, n}, {2 * n, 3, -4}};
        return weights[n % 3] + steps[n % 2][1] + largest(n, 7, steps[1][0] - 9)
                + largest(steps[1]);
    }

    @Test
    void arrayInitialisers() {
        float[] out = new float[24];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = compute(getGlobalId());
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(compute(i), out[i], "out " + i);
        }
    }
}
