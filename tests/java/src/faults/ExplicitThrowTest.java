package faults;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * A throw that is not reached keeps the kernel on the device, and one that is reached arrives with
 * its message.
 */
class ExplicitThrowTest {
    static int root(int n) {
        if (n < 0) {
            throw new IllegalArgumentException("negative input");
        }
        return (int) Math.sqrt(n);
    }

    @Test
    void explicitThrow() {
        int[] in = {0, 9, 17, 100}, out = new int[4];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = root(in[getGlobalId()]);
            }
        };
        kernel.execute(4);
        assertOnDevice(kernel);
        assertExact(new int[] {0, 3, 4, 10}, out, "out");

        in[1] = -9;
        Throwable thrown = assertFailsWith(IllegalArgumentException.class, () -> kernel.execute(4));
        assertExact("negative input", thrown.getMessage(), "message");

        in[1] = 49;
        kernel.execute(4);
        assertOnDevice(kernel);
        assertExact(new int[] {0, 7, 4, 10}, out, "out afterwards");
    }
}
