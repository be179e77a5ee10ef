package language.arithmetic;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * Integer division truncates towards zero, and the least value divided by -1 wraps without a trap.
 */
class DivisionEdgesTest {
    static void divide(long a, long b, int x, int y, long[] out, int at) {
        out[at] = a / b;
        out[at + 1] = a % b;
        out[at + 2] = x / y;
        out[at + 3] = x % y;
    }

    @Test
    void divisionEdges() {
        int[] ints = {1, -1, 2, -2, 7, -7, Integer.MAX_VALUE, Integer.MIN_VALUE};
        long[] longs = {1, -1, 2, -2, 1L << 40, -7, Long.MAX_VALUE, Long.MIN_VALUE};
        long[] out = new long[256], expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                divide(longs[i / 8], longs[i % 8], ints[i / 8], ints[i % 8], out, 4 * i);
            }
        };
        kernel.execute(64);
        assertOnDevice(kernel);
        for (int i = 0; i < 64; i++) {
            divide(longs[i / 8], longs[i % 8], ints[i / 8], ints[i % 8], expected, 4 * i);
        }
        assertExact(expected, out, "out");
    }
}
