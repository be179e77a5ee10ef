package faults;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However many passes are queued behind the one that fails, none of them runs. */
class FaultEndsLaterPassesTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void faultEndsLaterPasses(int failing) {
        int[] divisors = {1, 1, 1, 1, 1, 1, 1, 1};
        int[] completed = new int[1];
        divisors[failing] = 0;
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                completed[0] += 1 / divisors[getPassId()];
            }
        };
        assertFailsWith(ArithmeticException.class, () -> kernel.execute(1, divisors.length));
        assertOnDevice(kernel);
        assertExact(failing, completed[0], "passes completed");
    }
}
