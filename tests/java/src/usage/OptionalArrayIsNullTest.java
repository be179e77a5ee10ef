package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** An array field may be null as long as the kernel tests it before use. */
class OptionalArrayIsNullTest {
    static final class Subject extends Kernel {
        final int[] out = new int[4];
        int[] gains;

        @Override
        public void run() {
            int i = getGlobalId();
            if (gains == null) {
                out[i] = i;
            } else {
                out[i] = i * gains[i];
            }
        }

        void expect(int[] gains, int... expected) {
            this.gains = gains;
            execute(4);
            assertOnDevice(this);
            assertExact(expected, out, "out");
        }
    }

    @Test
    void optionalArrayIsNull() {
        Subject kernel = new Subject();
        kernel.expect(null, 0, 1, 2, 3);
        kernel.expect(new int[] {9, 8, 7, 6}, 0, 8, 14, 18);
        kernel.expect(null, 0, 1, 2, 3);
    }
}
