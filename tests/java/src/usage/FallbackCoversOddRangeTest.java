package usage;

import static support.KernelAssertions.assertExact;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * A kernel that needs the Java fallback runs every work item once, whatever the size of the range.
 */
class FallbackCoversOddRangeTest {
    @Test
    void fallbackCoversOddRange() {
        for (int size : new int[] {13, 1, 3, 30, 257}) {
            int[] digits = new int[size];
            Kernel kernel = new Kernel() {
                @Override
                public void run() {
                    int i = getGlobalId();
                    digits[i] += String.valueOf(i).length();
                }
            };
            kernel.execute(size);
            for (int i = 0; i < size; i++) {
                assertExact(i < 10 ? 1 : i < 100 ? 2 : 3, digits[i], i + " of " + size);
            }
            kernel.dispose();
        }
    }
}
