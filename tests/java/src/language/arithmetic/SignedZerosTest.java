package language.arithmetic;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Negative zero keeps its sign wherever Java keeps it. */
class SignedZerosTest {
    static void compute(float x, float[] out, int at) {
        out[at] = -x;
        out[at + 1] = 0f - x;
        out[at + 2] = x + 0f;
        out[at + 3] = x * 0f;
        out[at + 4] = 1f / x;
        out[at + 5] = x - x;
        out[at + 6] = (float) -(double) x;
        out[at + 7] = x == 0 ? -0f : 0f;
    }

    @Test
    void signedZeros() {
        float[] in = {0f, -0f, 1f, -1f, Float.POSITIVE_INFINITY, Float.NaN};
        float[] out = new float[8 * in.length], expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                compute(in[getGlobalId()], out, 8 * getGlobalId());
            }
        };
        kernel.execute(in.length);
        assertOnDevice(kernel);
        for (int i = 0; i < in.length; i++) {
            compute(in[i], expected, 8 * i);
        }
        assertExact(expected, out, "out");
    }
}
