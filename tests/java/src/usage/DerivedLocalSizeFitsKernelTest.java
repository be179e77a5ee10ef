package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.internal.kernel.KernelManager;
import org.junit.jupiter.api.Test;

/**
 * A range made by a device with no local size given is one that the kernel can be launched with.
 */
class DerivedLocalSizeFitsKernelTest {
    @Test
    void derivedLocalSizeFitsKernel() {
        Device device = KernelManager.instance().bestDevice();
        int[] visits = new int[8192], expected = new int[8192];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                visits[getGlobalId()] += 1;
            }
        };
        for (int size : new int[] {257, 990, 1024, 4099, 8192}) {
            kernel.execute(device.createRange(size));
            assertOnDevice(kernel);
            for (int i = 0; i < size; i++) {
                expected[i]++;
            }
            assertExact(expected, visits, "visits after " + size);
        }
    }
}
