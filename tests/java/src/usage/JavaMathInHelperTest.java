package usage;

import static support.KernelAssertions.assertClose;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A helper that calls java.lang.Math runs on the device. */
class JavaMathInHelperTest {
    static float squash(float x) {
        return (float) Math.tanh(x) + (float) Math.log1p(Math.abs(x));
    }

    @Test
    void javaMathInHelper() {
        float[] out = new float[64];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = squash((getGlobalId() - 32) / 8f);
            }
        };
        kernel.execute(64);
        assertOnDevice(kernel);
        for (int i = 0; i < 64; i++) {
            assertClose(squash((i - 32) / 8f), out[i], 1e-5, "out[" + i + "]");
        }
    }
}
