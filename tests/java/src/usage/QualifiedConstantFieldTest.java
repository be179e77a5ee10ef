package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A constant instance field can be read through this, which makes javac add a null check. */
class QualifiedConstantFieldTest {
    static final class Subject extends Kernel {
        private final int stride = 12;
        private final int[] out = new int[32];

        private int offset(Subject owner) {
            return owner.stride / 4;
        }

        @Override
        public void run() {
            int stride = this.stride;
            out[getGlobalId()] = getGlobalId() * stride + offset(this);
        }
    }

    @Test
    void qualifiedConstantField() {
        Subject kernel = new Subject();
        kernel.execute(32);
        assertOnDevice(kernel);
        for (int i = 0; i < 32; i++) {
            assertExact(12 * i + 3, kernel.out[i], "out[" + i + "]");
        }
    }
}
