package usage;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import org.junit.jupiter.api.Test;

/** A range made by any listed OpenCL device runs without setting a mode or a preference first. */
class RangeFromListedDeviceTest {
    @Test
    void rangeFromListedDevice() {
        int devices = 0;
        for (Device.TYPE type : new Device.TYPE[] {Device.TYPE.GPU, Device.TYPE.CPU}) {
            for (OpenCLDevice device : OpenCLDevice.listDevices(type)) {
                int[] out = new int[64];
                Kernel kernel = new Kernel() {
                    @Override
                    public void run() {
                        out[getGlobalId()] = 100 * getGroupId() + getLocalId();
                    }
                };
                kernel.execute(device.createRange(64, 16));
                assertOnDevice(kernel);
                for (int i = 0; i < 64; i++) {
                    assertExact(i / 16 * 100 + i % 16, out[i], "out[" + i + "]");
                }
                kernel.dispose();
                devices++;
            }
        }
        assertTrue(devices > 0, "no OpenCL device is listed");
    }
}
