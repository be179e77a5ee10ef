package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A block may end by declaring a local that is never read, and its initialiser still runs. */
class UnusedLocalEndsBlockTest {
    static final class Subject extends Kernel {
        final int[] out = new int[32];

        int add(int i, int amount) {
            out[i] = out[i] + amount;
            return amount;
        }

        @Override
        public void run() {
            int i = getGlobalId();
            {
                int twice = 2 * i;
                int ignored = add(i, twice);
            }
            add(i, 1);
        }
    }

    @Test
    void unusedLocalEndsBlock() {
        Subject kernel = new Subject();
        kernel.execute(32);
        assertOnDevice(kernel);
        for (int i = 0; i < 32; i++) {
            assertExact(2 * i + 1, kernel.out[i], "out[" + i + "]");
        }
    }
}
