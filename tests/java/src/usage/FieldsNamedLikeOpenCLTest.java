package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Fields and locals may have names that are reserved words in OpenCL C. */
class FieldsNamedLikeOpenCLTest {
    static final class Subject extends Kernel {
        final int[] kernel = {1, -2, 4}, global = new int[32];
        int constant = 11;

        @Override
        public void run() {
            int local = getGlobalId(), half = local / 2, unsigned = kernel[local % 3];
            global[local] = half * unsigned + constant;
        }
    }

    @Test
    void fieldsNamedLikeOpenCL() {
        Subject k = new Subject();
        k.execute(32);
        assertOnDevice(k);
        for (int i = 0; i < 32; i++) {
            assertExact(i / 2 * k.kernel[i % 3] + 11, k.global[i], "global[" + i + "]");
        }
    }
}
