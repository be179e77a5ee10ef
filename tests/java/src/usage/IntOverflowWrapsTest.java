package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * Overflowing int arithmetic wraps, and what is computed from the wrapped value agrees with Java.
 */
class IntOverflowWrapsTest {
    static int grew(int v) {
        return v + 1 > v ? 1 : 0;
    }
    static int doubledAndHalved(int v) {
        return v * 2 / 2;
    }
    static int topOfSquare(int v) {
        return v * v >> 24;
    }

    @Test
    void intOverflowWraps() {
        int[] in = {
            0, 3, -3, 50_000, 1 << 30, -(1 << 30) - 1, Integer.MAX_VALUE, Integer.MIN_VALUE};
        int[] out = new int[24];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                out[3 * i] = grew(in[i]);
                out[3 * i + 1] = doubledAndHalved(in[i]);
                out[3 * i + 2] = topOfSquare(in[i]);
            }
        };
        kernel.execute(8);
        assertOnDevice(kernel);
        for (int i = 0; i < 8; i++) {
            assertExact(grew(in[i]), out[3 * i], "grew " + in[i]);
            assertExact(doubledAndHalved(in[i]), out[3 * i + 1], "doubledAndHalved " + in[i]);
            assertExact(topOfSquare(in[i]), out[3 * i + 2], "topOfSquare " + in[i]);
        }
    }
}
