package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** An int cast to long is multiplied in 64 bits, so the high half of the product survives. */
class WidenBeforeMultiplyTest {
    @Test
    void widenBeforeMultiply() {
        int[] seconds = {
            0, 1, -1, 86_400, 2_147_484, 1_700_000_000, Integer.MAX_VALUE, Integer.MIN_VALUE};
        long[] millis = new long[8], squares = new long[8];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId(), s = seconds[i];
                millis[i] = (long) s * 1000;
                squares[i] = (long) s * s;
            }
        };
        kernel.execute(8);
        assertOnDevice(kernel);
        for (int i = 0; i < 8; i++) {
            assertExact(seconds[i] * 1000L, millis[i], "millis[" + i + "]");
            assertExact(
                    Math.multiplyFull(seconds[i], seconds[i]), squares[i], "squares[" + i + "]");
        }
    }
}
