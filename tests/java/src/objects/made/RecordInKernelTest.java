package objects.made;

import static support.KernelAssertions.assertClose;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A record is created in the kernel, passed to methods and returned from them. */
class RecordInKernelTest {
    record Complex(double re, double im) {
        Complex plus(Complex other) {
            return new Complex(re + other.re, im + other.im);
        }

        Complex times(Complex other) {
            return new Complex(re * other.re - im * other.im, re * other.im + im * other.re);
        }
    }

    static Complex polynomial(Complex z) {
        return z.times(z).plus(z).plus(new Complex(1, -1));
    }

    @Test
    void recordInKernel() {
        double[] out = new double[64], expected = new double[64];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                Complex value = polynomial(new Complex(i / 7.0, 1 - i));
                out[2 * i] = value.re();
                out[2 * i + 1] = value.im();
            }
        };
        kernel.execute(32);
        assertOnDevice(kernel);
        for (int i = 0; i < 32; i++) {
            Complex value = polynomial(new Complex(i / 7.0, 1 - i));
            expected[2 * i] = value.re();
            expected[2 * i + 1] = value.im();
        }
        assertClose(expected, out, 1e-12, "out");
    }
}
