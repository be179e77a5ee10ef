package hazards;

import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * An index or a loop counter that wraps past Integer.MAX_VALUE is out of bounds, though its end
 * points look safe.
 */
class WrappedIndexIsCheckedTest {
    static final class Stepping extends Kernel {
        final int[] out = new int[1024];
        int step = 100, scale = 1;

        @Override
        public void run() {
            for (int i = 1 + getGlobalId(); i < out.length; i += step) {
                out[i] = 1;
            }
            out[getGlobalId() * scale] = 2;
        }
    }

    @Test
    void wrappedIndexIsChecked() {
        Stepping kernel = new Stepping();
        kernel.execute(5);
        assertOnDevice(kernel);

        kernel.step = Integer.MAX_VALUE;
        assertFailsWith(ArrayIndexOutOfBoundsException.class, () -> kernel.execute(5));

        kernel.step = 100;
        kernel.scale = 1 << 30; // ids 0 and 4 both give index 0
        assertFailsWith(ArrayIndexOutOfBoundsException.class, () -> kernel.execute(5));
    }
}
