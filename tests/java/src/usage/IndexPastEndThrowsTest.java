package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.exception.AparapiKernelFailedException;
import org.junit.jupiter.api.Test;

/** Reading one element past the end throws, and the kernel works again once the index is right. */
class IndexPastEndThrowsTest {
    static final class Subject extends Kernel {
        final int[] in = {1, 2, 3, 4, 5, 6, 7, 8}, out = new int[8];
        int ahead = 1;

        @Override
        public void run() {
            out[getGlobalId()] = in[getGlobalId() + ahead];
        }
    }

    @Test
    void indexPastEndThrows() {
        Subject kernel = new Subject();
        AparapiKernelFailedException failure =
                assertFailsWith(AparapiKernelFailedException.class, () -> kernel.execute(8));
        assertFailsWith(ArrayIndexOutOfBoundsException.class, () -> { throw failure; });
        kernel.ahead = 0;
        kernel.execute(8);
        assertOnDevice(kernel);
        assertExact(kernel.in, kernel.out, "out");
    }
}
