package language.arithmetic;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** The floating-point remainder is exact and has the sign of the dividend. */
class FloatRemainderTest {
    @Test
    void floatRemainder() {
        double[] in = {5.5, -5.5, 2, -0.0, 0.1, 1e30, Double.POSITIVE_INFINITY, Double.NaN};
        float[] floats = new float[64];
        double[] doubles = new double[64];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                floats[i] = (float) in[i / 8] % (float) in[i % 8];
                doubles[i] = in[i / 8] % in[i % 8];
            }
        };
        kernel.execute(64);
        assertOnDevice(kernel);
        for (int i = 0; i < 64; i++) {
            double a = in[i / 8], b = in[i % 8];
            assertExact((float) a % (float) b, floats[i], "float " + a + " % " + b);
            assertExact(a % b, doubles[i], "double " + a + " % " + b);
        }
    }
}
