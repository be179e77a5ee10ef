package language.maths;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Maths functions are right also where the driver's compiler can work out their arguments. */
class ConstantArgumentsTest {
    private static final int FUNCTIONS = 10;

    static void apply(double x, double[] out, int row) {
        int at = row * FUNCTIONS;
        out[at] = Math.floor(x);
        out[at + 1] = Math.ceil(x);
        out[at + 2] = Math.rint(x);
        out[at + 3] = x % 3.5;
        out[at + 4] = 3.5 % x;
        out[at + 5] = Math.round(x);
        out[at + 6] = (float) x % 3.5f;
        out[at + 7] = Math.round((float) x);
        out[at + 8] = Math.exp(x);
        out[at + 9] = Math.sin(x * Double.POSITIVE_INFINITY);
    }

    static void applyAll(double[] out) {
        apply(Double.NaN * out[0], out, 0);
        apply(Double.NEGATIVE_INFINITY, out, 1);
        apply(1e30, out, 2);
    }

    @Test
    void extremeConstants() {
        double[] out = new double[3 * FUNCTIONS];
        double[] expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                applyAll(out);
            }
        };
        kernel.execute(1);
        assertOnDevice(kernel);
        applyAll(expected);
        assertExact(expected, out, "out");
    }
}
