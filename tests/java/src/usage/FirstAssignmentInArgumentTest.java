package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A local may get its first value inside the argument of a call. */
class FirstAssignmentInArgumentTest {
    static int triple(int v) {
        return 3 * v;
    }

    @Test
    void firstAssignmentInArgument() {
        int[] out = new int[32];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId(), shifted;
                int tripled = triple(shifted = i + 5);
                out[i] = tripled + shifted;
            }
        };
        kernel.execute(32);
        assertOnDevice(kernel);
        for (int i = 0; i < 32; i++) {
            assertExact(4 * (i + 5), out[i], "out[" + i + "]");
        }
    }
}
