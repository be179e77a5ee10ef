package bc2cl.spark;

import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.opencl.OpenCLPlatform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The rules for addresses, on made-up lists of devices. */
class GpuAddressesTest {
    private final List<OpenCLDevice> devices = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private final OpenCLPlatform cuda = platform("NVIDIA CUDA");
    private String wanted = GpuAddresses.NVIDIA;

    @Test
    void anIndexCountsOnlyThePlatformsGpus() {
        gpu(platform("Intel(R) OpenCL Graphics"), "UHD");
        OpenCLDevice first = gpu(cuda, "H100");
        OpenCLDevice second = gpu(cuda, "H100");
        assertSame(first, find("0"));
        assertSame(second, find("1"));
        assertRefused("2", "last index is 1");
        for (String address : List.of("", "-1", "99999999999", "GPU-5c1f")) {
            assertRefused(address, "no index");
        }
    }

    @Test
    void anotherMakersGpuIsTakenOnlyOnRequest() {
        OpenCLPlatform amd = platform("AMD Accelerated Parallel Processing");
        gpu(amd, "EPYC").setType(Device.TYPE.CPU);
        OpenCLDevice radeon = gpu(amd, "gfx1100");
        assertRefused("0", "0 OpenCL platforms have \"NVIDIA\"");
        assertRefused("0", "AMD Accelerated Parallel Processing: gfx1100");
        wanted = "amd";
        environment.put("CUDA_VISIBLE_DEVICES", "3");
        assertSame(radeon, find("0"));
        assertRefused("1", "last index is 0");
    }

    @Test
    void thereMustBeOnePlatform() {
        assertRefused("0", "devices are: none");
        gpu(cuda, "H100");
        gpu(platform("NVIDIA CUDA"), "H100");
        assertRefused("0", "2 OpenCL platforms");
    }

    @Test
    void visibleDevicesAreFoundByTheirPlaceInTheList() {
        OpenCLDevice first = gpu(cuda, "H100");
        OpenCLDevice second = gpu(cuda, "H100");
        environment.put("CUDA_VISIBLE_DEVICES", "3, 1");
        assertSame(first, find("3"));
        assertSame(second, find("1"));
        assertRefused("0", "CUDA_VISIBLE_DEVICES=3, 1 does not list it");
        environment.put("CUDA_VISIBLE_DEVICES", "GPU-5c1f,GPU-09ab");
        assertSame(second, find("GPU-09ab"));
        assertRefused("1", "does not list it");
    }

    @Test
    void theListMustAgreeWithTheDriver() {
        gpu(cuda, "H100");
        gpu(cuda, "H100");
        environment.put("CUDA_VISIBLE_DEVICES", "1");
        assertRefused("1", "lists 1, and the platform has 2");
        environment.put("CUDA_VISIBLE_DEVICES", "0,1,2");
        assertRefused("1", "lists 3, and the platform has 2");
    }

    @Test
    void indicesOfDifferentModelsNeedTheOrderOfTheBus() {
        gpu(cuda, "T4");
        OpenCLDevice second = gpu(cuda, "H100");
        assertRefused("1", "CUDA_DEVICE_ORDER");
        environment.put("CUDA_DEVICE_ORDER", "PCI_BUS_ID");
        assertSame(second, find("1"));
        environment.put("CUDA_DEVICE_ORDER", "FASTEST_FIRST");
        environment.put("CUDA_VISIBLE_DEVICES", "0,GPU-09ab");
        assertRefused("0", "CUDA_DEVICE_ORDER");
        assertSame(second, find("GPU-09ab"));
    }

    private static OpenCLPlatform platform(String name) {
        return new OpenCLPlatform(0, "OpenCL 3.0", name, name);
    }

    private OpenCLDevice gpu(OpenCLPlatform platform, String name) {
        OpenCLDevice device = new OpenCLDevice(platform, devices.size(), Device.TYPE.GPU);
        device.setName(name);
        devices.add(device);
        return device;
    }

    private OpenCLDevice find(String address) {
        return new GpuAddresses(devices, wanted, environment).find(address);
    }

    private void assertRefused(String address, String reason) {
        String message =
                assertThrows(IllegalStateException.class, () -> find(address)).getMessage();
        assertTrue(message.contains("\"" + address + "\"") && message.contains(reason), message);
    }
}
