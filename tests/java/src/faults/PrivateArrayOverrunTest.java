package faults;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** An index outside an array created in the kernel throws. */
class PrivateArrayOverrunTest {
    @Test
    void privateArrayOverrun() {
        int[] slots = {0, 1, 2, 3}, out = new int[4];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int[] scratch = new int[4];
                scratch[slots[getGlobalId()]] = 5;
                out[getGlobalId()] = scratch[getGlobalId()];
            }
        };
        kernel.execute(4);
        assertOnDevice(kernel);
        assertExact(new int[] {5, 5, 5, 5}, out, "out");

        slots[1] = 4;
        assertFailsWith(ArrayIndexOutOfBoundsException.class, () -> kernel.execute(4));
    }
}
