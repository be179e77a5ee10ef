package language.maths;

import static support.KernelAssertions.assertClose;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * The transcendental functions of Math and StrictMath agree with the host to 1e-12, special
 * arguments included.
 */
class MathTranscendentalTest {
    static void compute(double x, double[] out, int at) {
        out[at] = Math.sin(x);
        out[at + 1] = StrictMath.cos(x);
        out[at + 2] = Math.tan(x);
        out[at + 3] = Math.asin(x);
        out[at + 4] = Math.acos(x);
        out[at + 5] = Math.atan2(x, -2);
        out[at + 6] = StrictMath.exp(x);
        out[at + 7] = Math.log(x);
        out[at + 8] = Math.log10(x);
        out[at + 9] = Math.log1p(x);
        out[at + 10] = Math.pow(x, 3);
        out[at + 11] = Math.pow(1, x);
        out[at + 12] = Math.cbrt(x);
        out[at + 13] = Math.hypot(x, 4);
        out[at + 14] = Math.tanh(x);
        out[at + 15] = Math.toDegrees(x);
    }

    @Test
    void mathTranscendental() {
        double[] in = {0, 0.3, -0.7, 1, 2.5, -40, 1000, Double.POSITIVE_INFINITY, Double.NaN};
        double[] out = new double[16 * in.length], expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                compute(in[getGlobalId()], out, 16 * getGlobalId());
            }
        };
        kernel.execute(in.length);
        assertOnDevice(kernel);
        for (int i = 0; i < in.length; i++) {
            compute(in[i], expected, 16 * i);
        }
        assertClose(expected, out, 1e-12, "out");
    }
}
