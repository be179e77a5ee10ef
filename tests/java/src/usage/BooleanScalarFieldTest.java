package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A boolean field reaches the kernel with the value it has at each execution. */
class BooleanScalarFieldTest {
    static final class Subject extends Kernel {
        final int[] out = new int[32];
        boolean descending;

        @Override
        public void run() {
            int i = getGlobalId();
            out[i] = descending ? 31 - i : i;
        }
    }

    @Test
    void booleanScalarField() {
        Subject kernel = new Subject();
        for (boolean descending : new boolean[] {true, false, true}) {
            kernel.descending = descending;
            kernel.execute(32);
            assertOnDevice(kernel);
            for (int i = 0; i < 32; i++) {
                assertExact(descending ? 31 - i : i, kernel.out[i], "out[" + i + "]");
            }
        }
    }
}
