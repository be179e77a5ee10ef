package faults;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * Division by zero in ordinary host code still throws after an OpenCL driver has been loaded and
 * used.
 */
class HostDivisionUnharmedTest {
    @Test
    void hostDivisionUnharmed() {
        int[] values = {600, 5};
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                values[1] -= 5;
            }
        };
        kernel.execute(1);
        assertOnDevice(kernel);
        assertFailsWith(ArithmeticException.class, () -> values[0] /= values[1]);
        assertFailsWith(ArithmeticException.class, () -> values[0] = (int) (600L % values[1]));
        assertExact(new int[] {600, 0}, values, "values");
    }
}
