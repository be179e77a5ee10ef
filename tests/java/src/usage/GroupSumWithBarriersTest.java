package usage;

import static support.KernelAssertions.assertClose;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import org.junit.jupiter.api.Test;

/**
 * A strided sum of doubles finishes in local memory, with conditions between the barriers of a
 * loop.
 */
class GroupSumWithBarriersTest {
    static final class Subject extends Kernel {
        final double[] values = new double[100_003], sums = new double[8];
        @Local final double[] partial = new double[64];

        @Override
        public void run() {
            int lane = getLocalId();
            double sum = 0;
            for (int i = getGlobalId(); i < values.length; i += getGlobalSize()) {
                sum += values[i];
            }
            partial[lane] = sum;
            localBarrier();
            for (int width = 32; width > 0; width /= 2) {
                if (lane < width) {
                    partial[lane] += partial[lane + width];
                }
                localBarrier();
            }
            if (lane == 0) {
                sums[getGroupId()] = partial[0];
            }
            localBarrier();
        }
    }

    @Test
    void groupSumWithBarriers() {
        Subject kernel = new Subject();
        double[] expected = new double[8];
        for (int i = 0; i < kernel.values.length; i++) {
            expected[i % 512 / 64] += kernel.values[i] = i % 97 * 0.25;
        }
        kernel.execute(Range.create(512, 64));
        assertOnDevice(kernel);
        assertClose(expected, kernel.sums, 1e-12, "sums");
    }
}
