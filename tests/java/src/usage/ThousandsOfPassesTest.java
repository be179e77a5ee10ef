package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import org.junit.jupiter.api.Test;

/** Thousands of passes in one execution run in order, each with its own pass id. */
class ThousandsOfPassesTest {
    @Test
    void thousandsOfPasses() {
        int[] state = new int[16];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                state[i] = (state[i] * 3 + getPassId() + i) % 10_007;
            }
        };
        kernel.execute(Range.create(16, 4), 5000);
        assertOnDevice(kernel);
        for (int i = 0; i < 16; i++) {
            int expected = 0;
            for (int pass = 0; pass < 5000; pass++) {
                expected = (expected * 3 + pass + i) % 10_007;
            }
            assertExact(expected, state[i], "state[" + i + "]");
        }
    }
}
