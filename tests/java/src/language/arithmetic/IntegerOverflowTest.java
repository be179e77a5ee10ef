package language.arithmetic;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Overflow wraps, even where a C compiler would assume that it cannot happen. */
class IntegerOverflowTest {
    static void wrap(int n, int[] out, int at) {
        out[at] = n + 1 > n ? 1 : 0;
        out[at + 1] = n * 2 / 2;
        out[at + 2] = n < 0 && -n < 0 ? 1 : 0;
        out[at + 3] = n - 1 < n ? 1 : 0;
        out[at + 4] = (int) ((long) (n * 65_537) >> 32);
        int doublings = 0;
        for (int k = n | 1; k > 0 && doublings < 40; k += k) {
            doublings++;
        }
        out[at + 5] = doublings;
    }

    @Test
    void integerOverflow() {
        int[] in = {0, 1, -1, 46_341, 1 << 30, Integer.MAX_VALUE, Integer.MIN_VALUE,
            Integer.MIN_VALUE + 1};
        int[] out = new int[6 * in.length], expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                wrap(in[getGlobalId()], out, 6 * getGlobalId());
            }
        };
        kernel.execute(in.length);
        assertOnDevice(kernel);
        for (int i = 0; i < in.length; i++) {
            wrap(in[i], expected, 6 * i);
        }
        assertExact(expected, out, "out");
    }
}
