package faults;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A search that only a fault can end throws, and the statement after it stores nothing. */
class FaultEndsLoopTest {
    @Test
    void faultEndsLoop() {
        int[] haystack = {5, 6, 7, 8}, wanted = {7}, found = new int[3];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int at = 0;
                while (haystack[at] != wanted[0]) {
                    at++;
                }
                found[getPassId()] = at;
            }
        };
        kernel.execute(1, 3);
        assertOnDevice(kernel);
        assertExact(new int[] {2, 2, 2}, found, "found");

        wanted[0] = 0x5eed1e55;
        assertFailsWith(ArrayIndexOutOfBoundsException.class, () -> kernel.execute(1, 3));
        assertExact(new int[] {2, 2, 2}, found, "found after the fault");
    }
}
