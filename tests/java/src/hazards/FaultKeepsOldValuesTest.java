package hazards;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * After a fault, an output that was never uploaded holds only its old values or ones that this call
 * wrote.
 */
@SuppressWarnings("deprecation")
class FaultKeepsOldValuesTest {
    private final OpenCLDevice device = (OpenCLDevice) Device.best();

    @AfterEach
    void shareMemoryAgain() {
        device.setSharedMemory(true);
    }

    @Test
    void faultKeepsOldValues() {
        device.setSharedMemory(false);
        int n = 1 << 20;
        int[] divisors = new int[n], out = new int[n];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                out[i] = 60 / divisors[i];
            }
        };
        Arrays.fill(divisors, 2);
        kernel.execute(n);
        assertOnDevice(kernel);

        for (int i = 0; i < n; i++) {
            divisors[i] = i % 1000 == 7 ? 0 : 3;
        }
        Arrays.fill(out, -1);
        assertFailsWith(ArithmeticException.class, () -> kernel.execute(n));
        for (int i = 0; i < n; i++) {
            assertTrue(
                    out[i] == -1 || out[i] == 20 && divisors[i] == 3, "out " + i + " is " + out[i]);
        }
    }
}
