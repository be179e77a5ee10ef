package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** What a kernel stores in a static array is there when execute returns. */
class StaticArrayWrittenTest {
    static final class Subject extends Kernel {
        static final int[] WEIGHTS = {2, 3, 5, 7};
        static int[] totals = new int[64];

        @Override
        public void run() {
            int i = getGlobalId();
            totals[i] = i * WEIGHTS[i % 4];
        }
    }

    @Test
    void staticArrayWritten() {
        Kernel kernel = new Subject();
        kernel.execute(64);
        assertOnDevice(kernel);
        for (int i = 0; i < 64; i++) {
            assertExact(i * Subject.WEIGHTS[i % 4], Subject.totals[i], "totals[" + i + "]");
        }
    }
}
