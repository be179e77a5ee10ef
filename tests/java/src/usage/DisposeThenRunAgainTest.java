package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A disposed kernel can be executed again and returns to the device. */
class DisposeThenRunAgainTest {
    @Test
    void disposeThenRunAgain() {
        int[] totals = new int[32];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                totals[getGlobalId()] += getGlobalId();
            }
        };
        for (int round = 1; round <= 3; round++) {
            kernel.execute(32);
            assertOnDevice(kernel);
            kernel.dispose();
            for (int i = 0; i < 32; i++) {
                assertExact(round * i, totals[i], "totals[" + i + "]");
            }
        }
    }
}
