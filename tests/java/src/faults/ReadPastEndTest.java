package faults;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A read one past the end throws, and the kernel works again afterwards. */
class ReadPastEndTest {
    @Test
    void readPastEnd() {
        int[] table = {10, 20, 30, 40}, indexes = {3, 2, 1, 0}, out = new int[4];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = table[indexes[getGlobalId()]];
            }
        };
        kernel.execute(4);
        assertOnDevice(kernel);

        indexes[2] = table.length;
        assertFailsWith(ArrayIndexOutOfBoundsException.class, () -> kernel.execute(4));

        indexes[2] = 0;
        kernel.execute(4);
        assertOnDevice(kernel);
        assertExact(new int[] {40, 30, 10, 10}, out, "out");
    }
}
