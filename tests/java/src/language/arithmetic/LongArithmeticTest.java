package language.arithmetic;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Long arithmetic and comparison use all 64 bits, also for operands far apart. */
class LongArithmeticTest {
    static void compute(long a, long b, long[] out, int at) {
        out[at] = a + b;
        out[at + 1] = a - b;
        out[at + 2] = a * b;
        out[at + 3] = (~a & b) ^ (-a | 0xff00000000L);
        out[at + 4] = a < b ? -1 : a == b ? 0 : 1;
        out[at + 5] = (int) a * (long) (int) b;
    }

    @Test
    void longArithmetic() {
        long[] in = {
            0, 1, -1, 1L << 31, 1L << 32, 0x9e3779b97f4a7c15L, Long.MAX_VALUE, Long.MIN_VALUE};
        long[] out = new long[6 * 64], expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                compute(in[i / 8], in[i % 8], out, 6 * i);
            }
        };
        kernel.execute(64);
        assertOnDevice(kernel);
        for (int i = 0; i < 64; i++) {
            compute(in[i / 8], in[i % 8], expected, 6 * i);
        }
        assertExact(expected, out, "out");
    }
}
