package faults;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Integer division and long remainder by zero throw, and the kernel works again afterwards. */
class DivideByZeroTest {
    @Test
    void divideByZero() {
        int[] divisors = {1, 2, 3, 4};
        long[] moduli = {7, 7, 7, 7}, out = new long[4];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                out[i] = 120 / divisors[i] + 100 % moduli[i];
            }
        };
        kernel.execute(4);
        assertOnDevice(kernel);

        divisors[2] = 0;
        assertFailsWith(ArithmeticException.class, () -> kernel.execute(4));
        divisors[2] = -3;
        moduli[0] = 0;
        assertFailsWith(ArithmeticException.class, () -> kernel.execute(4));

        moduli[0] = 30;
        kernel.execute(4);
        assertOnDevice(kernel);
        assertExact(new long[] {130, 62, -38, 32}, out, "out");
    }
}
