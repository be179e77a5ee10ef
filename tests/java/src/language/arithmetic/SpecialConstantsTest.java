package language.arithmetic;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Literals at the edges of their types reach the device unchanged. */
class SpecialConstantsTest {
    static void store(float[] floats, double[] doubles, long[] longs) {
        floats[0] = Float.NaN;
        floats[1] = Float.NEGATIVE_INFINITY;
        floats[2] = Float.MIN_VALUE;
        floats[3] = Float.MAX_VALUE;
        floats[4] = -0f;
        floats[5] = 0.1f;
        doubles[0] = Double.NaN;
        doubles[1] = Double.POSITIVE_INFINITY;
        doubles[2] = Double.MIN_VALUE;
        doubles[3] = -Double.MAX_VALUE;
        doubles[4] = -0.0;
        doubles[5] = Math.PI;
        longs[0] = Long.MIN_VALUE;
        longs[1] = Long.MAX_VALUE;
        longs[2] = longs[5] + Integer.MIN_VALUE;
        longs[3] = (int) longs[5] + Integer.MIN_VALUE - 1;
        longs[4] = (int) longs[5] - -128 - -32_768 + '\uffff';
    }

    @Test
    void specialConstants() {
        float[] floats = new float[6], expectedFloats = new float[6];
        double[] doubles = new double[6], expectedDoubles = new double[6];
        long[] longs = new long[6], expectedLongs = new long[6];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                store(floats, doubles, longs);
            }
        };
        kernel.execute(1);
        assertOnDevice(kernel);
        store(expectedFloats, expectedDoubles, expectedLongs);
        assertExact(expectedFloats, floats, "floats");
        assertExact(expectedDoubles, doubles, "doubles");
        assertExact(expectedLongs, longs, "longs");
    }
}
