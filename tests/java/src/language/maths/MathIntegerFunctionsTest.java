package language.maths;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Math's integer functions give Java's result for every mix of signs and at the extremes. */
class MathIntegerFunctionsTest {
    static void compute(long a, long b, long[] out, int at) {
        int x = (int) (a >> 32) | (int) a, y = (int) (b >> 32) | (int) b;
        out[at] = Math.floorDiv(x, y);
        out[at + 1] = Math.floorMod(x, y);
        out[at + 2] = Math.floorDiv(a, b);
        out[at + 3] = Math.floorMod(a, b);
        out[at + 4] = Math.abs(x);
        out[at + 5] = Math.abs(a);
        out[at + 6] = Math.min(x, y);
        out[at + 7] = Math.max(a, b);
        out[at + 8] = Math.multiplyHigh(a, b);
        out[at + 9] = Math.addExact(x / 2, y / 2);
    }

    @Test
    void mathIntegerFunctions() {
        long[] in = {1, -1, 3, -3, 7, 1L << 40, Long.MAX_VALUE, Long.MIN_VALUE};
        long[] out = new long[10 * 64], expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                compute(in[i / 8], in[i % 8], out, 10 * i);
            }
        };
        kernel.execute(64);
        assertOnDevice(kernel);
        for (int i = 0; i < 64; i++) {
            compute(in[i / 8], in[i % 8], expected, 10 * i);
        }
        assertExact(expected, out, "out");
    }
}
