package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A break leaves a search loop at the first match. */
class BreakOutOfSearchLoopTest {
    @Test
    void breakOutOfSearchLoop() {
        int[] limits = {3, 10, 11, 25}, bucket = new int[32];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId(), found = -1;
                for (int k = 0; k < 4; k++) {
                    if (i < limits[k]) {
                        found = k;
                        break;
                    }
                }
                bucket[i] = found;
            }
        };
        kernel.execute(32);
        assertOnDevice(kernel);
        for (int i = 0; i < 32; i++) {
            assertExact(i < 3        ? 0
                            : i < 10 ? 1
                            : i < 11 ? 2
                            : i < 25 ? 3
                                     : -1,
                    bucket[i], "bucket[" + i + "]");
        }
    }
}
