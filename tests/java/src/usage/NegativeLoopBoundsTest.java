package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Negative constants of byte, short and int size keep their sign as loop bounds. */
class NegativeLoopBoundsTest {
    @Test
    void negativeLoopBounds() {
        int[] out = new int[16];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId(), steps = 0;
                for (int k = -100; k < i; k++) {
                    steps++;
                }
                for (int k = -3000; k < i; k++) {
                    steps++;
                }
                for (int k = -40000; k < -32768; k++) {
                    steps++;
                }
                out[i] = steps;
            }
        };
        kernel.execute(16);
        assertOnDevice(kernel);
        for (int i = 0; i < 16; i++) {
            assertExact(100 + 3000 + 7232 + 2 * i, out[i], "out[" + i + "]");
        }
    }
}
