package hazards;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Strided, conditional and partial writes leave every other element as the host last set it. */
@SuppressWarnings("deprecation")
class SparseWritesKeepTheRestTest {
    private final OpenCLDevice device = (OpenCLDevice) Device.best();

    @AfterEach
    void shareMemoryAgain() {
        device.setSharedMemory(true);
    }

    @Test
    void sparseWritesKeepTheRest() {
        device.setSharedMemory(false);
        int n = 1 << 20;
        int[] strided = new int[2 * n], conditional = new int[n], partial = new int[n + 100];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                strided[2 * i] = i;
                if (i % 3 == 0) {
                    conditional[i] = i;
                }
                partial[i + 50] = i;
            }
        };
        for (int round = 1; round <= 3; round++) {
            for (int[] array : new int[][] {strided, conditional, partial}) {
                Arrays.fill(array, -round);
            }
            kernel.execute(n);
            assertOnDevice(kernel);
            for (int i = 0; i < 2 * n; i++) {
                assertTrue(strided[i] == (i % 2 == 0 ? i / 2 : -round), "strided " + i);
            }
            for (int i = 0; i < n; i++) {
                assertTrue(conditional[i] == (i % 3 == 0 ? i : -round), "conditional " + i);
            }
            for (int i = 0; i < n + 100; i++) {
                assertTrue(partial[i] == (i >= 50 && i < n + 50 ? i - 50 : -round), "partial " + i);
            }
        }
    }
}
