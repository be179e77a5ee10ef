package language.maths;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** The bit conversions, classifiers and total order of Float and Double are exact. */
class FloatAndDoubleStaticsTest {
    static void compute(float x, double a, long[] out, int at) {
        out[at] = Float.floatToRawIntBits(x);
        out[at + 1] = Float.floatToIntBits(x);
        out[at + 2] = Double.doubleToRawLongBits(a);
        out[at + 3] = Double.doubleToLongBits(a);
        out[at + 4] = (long) Float.intBitsToFloat(0x4b000000 | Float.floatToRawIntBits(x) >>> 9);
        out[at + 5] = (long) Double.longBitsToDouble(
                0x4330000000000000L | Double.doubleToRawLongBits(a) >>> 12);
        out[at + 6] = (Float.isNaN(x) ? 1 : 0) + (Float.isInfinite(x) ? 2 : 0)
                + (Double.isFinite(a) ? 4 : 0);
        out[at + 7] = Float.compare(x, 0f) + 10 * Double.compare(a, Double.NaN);
    }

    @Test
    void floatAndDoubleStatics() {
        float[] floats = {0f, -0f, 1.5f, Float.MIN_VALUE, Float.NEGATIVE_INFINITY,
                Float.intBitsToFloat(0x7fc00123)};
        double[] doubles = {0.0, -0.0, -1e100, Double.MIN_VALUE, Double.POSITIVE_INFINITY,
                Double.longBitsToDouble(0x7ff8000000000123L)};
        long[] out = new long[8 * 6], expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                compute(floats[i], doubles[i], out, 8 * i);
            }
        };
        kernel.execute(6);
        assertOnDevice(kernel);
        for (int i = 0; i < 6; i++) {
            compute(floats[i], doubles[i], expected, 8 * i);
        }
        assertExact(expected, out, "out");
    }
}
