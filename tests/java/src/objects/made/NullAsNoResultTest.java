package objects.made;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A method may return null for no result, and an optional array field may be null. */
class NullAsNoResultTest {
    record Hit(int index, int value) {}

    static Hit firstAbove(int[] values, int limit) {
        for (int k = 0; k < values.length; k++) {
            if (values[k] > limit) {
                return new Hit(k, values[k]);
            }
        }
        return null;
    }

    static final class Search extends Kernel {
        final int[] values = {1, 0, 3, 2};
        final int[] out = new int[4];
        int[] bonus;

        @Override
        public void run() {
            int i = getGlobalId();
            Hit hit = firstAbove(values, i);
            out[i] = hit == null ? -1 : 10 * hit.index() + hit.value();
            if (bonus != null) {
                out[i] += bonus[i];
            }
        }
    }

    @Test
    void nullAsNoResult() {
        Search kernel = new Search();
        kernel.execute(4);
        assertOnDevice(kernel);
        assertExact(new int[] {1, 23, 23, -1}, kernel.out, "without bonus");
        kernel.bonus = new int[] {100, 200, 300, 400};
        kernel.execute(4);
        assertOnDevice(kernel);
        assertExact(new int[] {101, 223, 323, 399}, kernel.out, "with bonus");
    }
}
