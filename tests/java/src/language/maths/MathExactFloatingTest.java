package language.maths;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Math's rounding, sign, minimum and maximum functions are bit-exact at ties, zeros and NaN. */
class MathExactFloatingTest {
    static void compute(double a, double b, double[] out, int at) {
        float x = (float) a, y = (float) b;
        out[at] = Math.round(a);
        out[at + 1] = Math.round(x);
        out[at + 2] = Math.rint(a);
        out[at + 3] = Math.floor(a);
        out[at + 4] = StrictMath.ceil(a);
        out[at + 5] = Math.abs(x);
        out[at + 6] = Math.signum(a);
        out[at + 7] = Math.min(a, b);
        out[at + 8] = Math.max(a, b);
        out[at + 9] = Math.min(x, y);
        out[at + 10] = StrictMath.max(x, y);
        out[at + 11] = Math.copySign(x, b != b ? 1f : y);
    }

    @Test
    void mathExactFloating() {
        double[] in = {0.0, -0.0, 0.5, -0.5, 2.5, -2.5, 0.49999999999999994, 0.49999997f, 8_388_609,
            1e19, Double.NEGATIVE_INFINITY, Double.NaN};
        double[] out = new double[12 * 144], expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                compute(in[i / 12], in[i % 12], out, 12 * i);
            }
        };
        kernel.execute(144);
        assertOnDevice(kernel);
        for (int i = 0; i < 144; i++) {
            compute(in[i / 12], in[i % 12], expected, 12 * i);
        }
        assertExact(expected, out, "out");
    }
}
