package language.arithmetic;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A cast from floating point to an integer truncates, saturates, and turns NaN into zero. */
class SaturatingCastsTest {
    static void cast(double d, long[] out, int at) {
        float f = (float) d;
        out[at] = (int) f;
        out[at + 1] = (long) f;
        out[at + 2] = (int) d;
        out[at + 3] = (long) d;
        out[at + 4] = (byte) f;
        out[at + 5] = (short) d;
        out[at + 6] = (char) f;
    }

    @Test
    void saturatingCasts() {
        double[] in = {0.99, -0.99, 300.7, -70_000.5, 2147483647.5, -2147483649.0, 1e10, 0x1p63,
            -1e300, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
        long[] out = new long[7 * in.length], expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                cast(in[getGlobalId()], out, 7 * getGlobalId());
            }
        };
        kernel.execute(in.length);
        assertOnDevice(kernel);
        for (int i = 0; i < in.length; i++) {
            cast(in[i], expected, 7 * i);
        }
        assertExact(expected, out, "out");
    }
}
