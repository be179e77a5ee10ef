package language.members;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * Scalar fields of every primitive type reach the device, with their current value at each
 * execution.
 */
class ScalarFieldsTest {
    static final class Copy extends Kernel {
        boolean flag = true;
        byte tiny = -128;
        short small = -32_768;
        char letter = 0xffff;
        int whole = Integer.MIN_VALUE;
        long wide = -1L << 50;
        float single = 0.1f;
        double real = 0.1;
        final double[] out = new double[8];

        @Override
        public void run() {
            out[0] = flag ? 1 : 0;
            out[1] = tiny;
            out[2] = small;
            out[3] = letter;
            out[4] = whole;
            out[5] = wide;
            out[6] = single;
            out[7] = real;
        }
    }

    @Test
    void scalarFields() {
        Copy kernel = new Copy();
        kernel.execute(1);
        assertOnDevice(kernel);
        assertExact(new double[] {1, -128, -32_768, 65_535, -0x1p31, -0x1p50, 0.1f, 0.1},
                kernel.out, "first");
        kernel.flag = false;
        kernel.wide = 9;
        kernel.single = Float.NaN;
        kernel.execute(1);
        assertOnDevice(kernel);
        assertExact(new double[] {0, -128, -32_768, 65_535, -0x1p31, 9, Double.NaN, 0.1},
                kernel.out, "second");
    }
}
