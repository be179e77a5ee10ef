package language.maths;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * Kernel's rounding, minimum, maximum and bit methods give on the device exactly what they give on
 * the host.
 */
class KernelMathExactTest {
    static final class Functions extends Kernel {
        final double[] in = {0.0, -0.0, 0.5, -0.5, 2.5, -2.5, 7, 1e19, -1e19, Double.NaN};
        final double[] reals = new double[18 * 100];
        final long[] whole = new long[12 * 100];

        @Override
        public void run() {
            compute(getGlobalId());
        }

        void compute(int i) {
            double a = in[i / 10], b = in[i % 10];
            onReals((float) a, (float) b, a, b, 18 * i);
            onWholes(i - 50 << 26, i % 7 - 3, (long) (i - 50) << 58, i % 7 - 3, 12 * i);
            whole[12 * i + 10] = round((float) a);
            whole[12 * i + 11] = round(a);
        }

        void onReals(float x, float y, double a, double b, int at) {
            reals[at] = abs(x);
            reals[at + 1] = abs(a);
            reals[at + 2] = floor(x);
            reals[at + 3] = floor(a);
            reals[at + 4] = ceil(x);
            reals[at + 5] = ceil(a);
            reals[at + 6] = rint(x);
            reals[at + 7] = rint(a);
            reals[at + 8] = min(x, y);
            reals[at + 9] = min(a, b);
            reals[at + 10] = max(x, y);
            reals[at + 11] = max(a, b);
            reals[at + 12] = sqrt(x);
            reals[at + 13] = sqrt(a);
            reals[at + 14] = IEEEremainder(x, y);
            reals[at + 15] = IEEEremainder(a, b);
            reals[at + 16] = nextAfter(x, y);
            reals[at + 17] = nextAfter(a, b);
        }

        void onWholes(int x, int y, long a, long b, int at) {
            whole[at] = abs(x);
            whole[at + 1] = abs(a);
            whole[at + 2] = min(x, y);
            whole[at + 3] = min(a, b);
            whole[at + 4] = max(x, y);
            whole[at + 5] = max(a, b);
            whole[at + 6] = popcount(x);
            whole[at + 7] = popcount(a);
            whole[at + 8] = clz(x);
            whole[at + 9] = clz(a);
        }
    }

    @Test
    void kernelMathExact() {
        Functions kernel = new Functions(), host = new Functions();
        kernel.execute(100);
        assertOnDevice(kernel);
        for (int i = 0; i < 100; i++) {
            host.compute(i);
        }
        assertExact(host.reals, kernel.reals, "reals");
        assertExact(host.whole, kernel.whole, "whole");
    }
}
