package language.arithmetic;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;
import support.Computation;

/**
 * Every comparison with NaN is false except inequality, and negating one does not flip its
 * operator.
 */
class NaNComparisonsTest {
    static int compareFloats(float a, float b) {
        int bits = 0;
        if (a < b) {
            bits += 1;
        }
        if (a <= b) {
            bits += 2;
        }
        if (a > b) {
            bits += 4;
        }
        if (a >= b) {
            bits += 8;
        }
        if (a == b) {
            bits += 16;
        }
        if (a != b) {
            bits += 32;
        }
        if (!(a < b)) {
            bits += 64;
        }
        if (!(a >= b)) {
            bits += 128;
        }
        return bits;
    }

    static int compareDoubles(double a, double b) {
        int bits = 0;
        if (a < b || a > b) {
            bits += 1;
        }
        if (!(a <= b) && !(a > b)) {
            bits += 2;
        }
        if (a != a) {
            bits += 4;
        }
        return bits + (a >= b ? 8 : 16);
    }

    @Test
    void nanComparisons() {
        float[] in = {Float.NaN, Float.NEGATIVE_INFINITY, -0f, 0f, 1f, Float.POSITIVE_INFINITY};
        int[] floats = new int[36], doubles = new int[36];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                floats[i] = compareFloats(in[i / 6], in[i % 6]);
                doubles[i] = compareDoubles(in[i / 6], in[i % 6]);
            }
        };
        kernel.execute(36);
        assertOnDevice(kernel);
        for (int i = 0; i < 36; i++) {
            String pair = in[i / 6] + " with " + in[i % 6];
            assertExact(compareFloats(in[i / 6], in[i % 6]), floats[i], "float " + pair);
            assertExact(compareDoubles(in[i / 6], in[i % 6]), doubles[i], "double " + pair);
        }
    }

    @Test
    void anAbsoluteValueMayBeNaN() {
        float[] values = {Float.NaN, -0f, -3, 1, Float.NEGATIVE_INFINITY};
        new Computation() {
            @Override
            protected long compute(int item) {
                float x = values[item];
                long bits = Float.floatToIntBits(Math.min(Math.abs(x), -2f));
                return bits << 3 | (Math.abs(x) > -2 ? 1 : 0) | (-Math.abs(x) < 2 ? 2 : 0)
                        | (Math.copySign(x, 1f) > -2 ? 4 : 0);
            }
        }.assertSameAsJvm(values.length);
    }
}
