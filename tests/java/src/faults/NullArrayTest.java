package faults;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Reading through a null array field throws, and the kernel works again once the field is set. */
class NullArrayTest {
    static final class Copy extends Kernel {
        int[] in = {1, 2};
        final int[] out = new int[2];

        @Override
        public void run() {
            out[getGlobalId()] = in[getGlobalId()];
        }
    }

    @Test
    void nullArray() {
        Copy kernel = new Copy();
        kernel.execute(2);
        assertOnDevice(kernel);

        kernel.in = null;
        assertFailsWith(NullPointerException.class, () -> kernel.execute(2));

        kernel.in = new int[] {3, 4};
        kernel.execute(2);
        assertOnDevice(kernel);
        assertExact(new int[] {3, 4}, kernel.out, "out");
    }
}
