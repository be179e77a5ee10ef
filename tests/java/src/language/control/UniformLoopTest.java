package language.control;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import org.junit.jupiter.api.Test;

/** Loops that make the same trips in every work-item, to which a driver may add barriers. */
class UniformLoopTest {
    static final class Rows extends Kernel {
        final int[] lengths = {5, 0, 3, 9, 1, 7};
        final int[] totals = new int[lengths.length];
        int width = 8;

        void compute(int item) {
            int[] row = new int[width + 1];
            for (int j = 0; j < row.length; j++) {
                row[j] = j;
            }
            for (int i = 0; i < lengths[item]; i++) {
                row[0]++;
                for (int j = 1; j < row.length; j++) {
                    row[j] = Math.min(row[j] + 2, row[j - 1] + lengths[i * j % 6]);
                }
            }
            totals[item] += row[width];
        }

        @Override
        public void run() {
            compute(getGlobalId());
        }
    }

    @Test
    void eachItemRunsOnce() {
        Rows device = new Rows();
        Rows host = new Rows();
        device.execute(Range.create(device.totals.length, 1));
        assertOnDevice(device);
        for (int item = 0; item < host.totals.length; item++) {
            host.compute(item);
        }
        assertExact(host.totals, device.totals, "totals");
    }
}
