package language.arithmetic;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Conversions to float and double round once, to the nearest even value. */
class RoundingConversionsTest {
    static void convert(long n, double[] out, int at) {
        out[at] = (float) n;
        out[at + 1] = (double) n;
        out[at + 2] = (float) (int) n;
        out[at + 3] = (float) (double) n;
        out[at + 4] = (float) (n / 3.0);
    }

    @Test
    void roundingConversions() {
        long[] in = {0, -1, 16_777_217, 16_777_219, Integer.MAX_VALUE, (1L << 53) + 1,
            (1L << 60) + (1L << 36) + 1, Long.MAX_VALUE, Long.MIN_VALUE};
        double[] out = new double[5 * in.length], expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                convert(in[getGlobalId()], out, 5 * getGlobalId());
            }
        };
        kernel.execute(in.length);
        assertOnDevice(kernel);
        for (int i = 0; i < in.length; i++) {
            convert(in[i], expected, 5 * i);
        }
        assertExact(expected, out, "out");
    }
}
