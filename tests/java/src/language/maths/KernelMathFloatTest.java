package language.maths;

import static support.KernelAssertions.assertClose;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Every inexact float method of Kernel agrees with the host to 1e-5. */
class KernelMathFloatTest {
    static final class Functions extends Kernel {
        final float[] in = {0.01f, 0.125f, 0.3f, 0.7f, 0.95f};
        final float[] out = new float[33 * in.length];

        @Override
        public void run() {
            compute(getGlobalId());
        }

        void compute(int i) {
            float x = in[i], y = in[4 - i] + 1;
            int at = 33 * i;
            out[at] = acos(x);
            out[at + 1] = asin(x);
            out[at + 2] = atan(x);
            out[at + 3] = cos(x);
            out[at + 4] = sin(x);
            out[at + 5] = tan(x);
            out[at + 6] = exp(x);
            out[at + 7] = log(x);
            out[at + 8] = toRadians(x);
            out[at + 9] = toDegrees(x);
            out[at + 10] = acospi(x);
            out[at + 11] = asinpi(x);
            out[at + 12] = atanpi(x);
            out[at + 13] = cbrt(x);
            out[at + 14] = cosh(x);
            out[at + 15] = sinh(x);
            out[at + 16] = tanh(x);
            out[at + 17] = cospi(x);
            out[at + 18] = sinpi(x);
            out[at + 19] = tanpi(x);
            out[at + 20] = exp2(x);
            out[at + 21] = exp10(x);
            out[at + 22] = expm1(x);
            out[at + 23] = log2(x);
            out[at + 24] = log10(x);
            out[at + 25] = log1p(x);
            out[at + 26] = rsqrt(x);
            out[at + 27] = atan2(x, y);
            out[at + 28] = atan2pi(x, y);
            out[at + 29] = pow(x, y);
            out[at + 30] = hypot(x, y);
            out[at + 31] = mad(x, y, x);
            out[at + 32] = fma(x, y, y);
        }
    }

    @Test
    void kernelMathFloat() {
        Functions kernel = new Functions(), host = new Functions();
        kernel.execute(5);
        assertOnDevice(kernel);
        for (int i = 0; i < 5; i++) {
            host.compute(i);
        }
        assertClose(host.out, kernel.out, 1e-5, "out");
    }
}
