package language.members;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Java names that are keywords, types or built-in functions in OpenCL C cause no clash. */
@SuppressWarnings("checkstyle:MethodName")
class IdentifiersReservedInOpenCLTest {
    static final class Names extends Kernel {
        final int[] global = new int[16];
        int constant = 3, uint = 5, NULL = 7;

        int select(int half, int unsigned) {
            return half * unsigned;
        }

        int get_global_id(int struct) {
            return struct + 1000;
        }

        @Override
        public void run() {
            int kernel = getGlobalId(), local = kernel + constant, float4 = uint, barrier = NULL,
                passid = 2;
            global[kernel] = select(local, float4) + get_global_id(barrier) + passid;
        }
    }

    @Test
    void identifiersReservedInOpenCL() {
        Names kernel = new Names();
        kernel.execute(16);
        assertOnDevice(kernel);
        for (int i = 0; i < 16; i++) {
            assertExact((i + 3) * 5 + 1009, kernel.global[i], "global " + i);
        }
    }
}
