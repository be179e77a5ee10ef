package objects.handlers;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * An exception raised in the kernel or a called method goes to the nearest handler of its type and
 * no further.
 */
class TryCatchTest {
    static int checked(int n) {
        if (n == 5) {
            throw new IllegalArgumentException("five");
        }
        return n;
    }

    static int attempt(int[] divisors, int n) {
        int progress = 1;
        try {
            try {
                int divisor = divisors[checked(n)];
                progress = 2;
                return 600 / divisor;
            } catch (ArithmeticException e) {
                return -progress;
            }
        } catch (IndexOutOfBoundsException e) {
            return -10 * progress;
        } catch (RuntimeException e) {
            return -100 * progress;
        }
    }

    @Test
    void tryCatch() {
        int[] divisors = {1, 0, 3, -4};
        int[] out = new int[6];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = attempt(divisors, getGlobalId());
            }
        };
        kernel.execute(6);
        assertOnDevice(kernel);
        assertExact(new int[] {600, -2, 200, -150, -10, -100}, out, "out");
    }
}
