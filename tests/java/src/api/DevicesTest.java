package api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.kernel.KernelManager;
import com.aparapi.internal.kernel.KernelManagers;
import com.aparapi.internal.opencl.OpenCLPlatform;
import com.aparapi.natives.NativeLoader;
import com.aparapi.natives.util.NativeUtils;
import java.io.FileNotFoundException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Listing devices, and the managers that order them. */
@SuppressWarnings("deprecation")
class DevicesTest extends ApiFixture {
    @Test
    void theDefaultOrderIsByRankAndEndsInJava() {
        List<Device> order =
                KernelManager.instance().getDefaultPreferences().getPreferredDevices(null);
        List<Device> sorted = new ArrayList<>(order);
        sorted.sort(Comparator.comparing(device -> device.getType().rank));
        assertEquals(sorted, order);
        assertEquals(List.of(JavaDevice.ALTERNATIVE_ALGORITHM, JavaDevice.THREAD_POOL),
                order.subList(OpenCLDevice.listDevices(null).size(), order.size()));
        assertTrue(device().compareTo(JavaDevice.THREAD_POOL) < 0);
        assertSame(order.get(0), Device.best());
    }

    @Test
    void aClassCopiesTheDefaultsAtFirstUse() {
        OpenCLDevice best = device();
        new Count().execute(4);
        KernelManager.instance()
                .setDefaultPreferredDevices(new LinkedHashSet<>(List.of(JavaDevice.SEQUENTIAL)));
        assertSame(best, new Count().getTargetDevice());
        assertSame(JavaDevice.SEQUENTIAL, new Count() { }.getTargetDevice());
    }

    @Test
    void aNewManagerIsSetUpByItsConstructorAndKnowsNoClass() {
        Count kernel = place(Where.POOL, new Count());
        kernel.execute(4);
        List<String> calls = new ArrayList<>();
        KernelManager manager = new KernelManager() {
            @Override
            protected void setup() {
                calls.add("setup");
                super.setup();
            }

            @Override
            protected List<Device.TYPE> getPreferredDeviceTypes() {
                return List.of(Device.TYPE.SEQ, Device.TYPE.JTP);
            }
        };
        assertEquals(List.of("setup"), calls);
        KernelManager.setKernelManager(manager);
        assertTrue(Double.isNaN(kernel.getExecutionTime()));
        assertSame(JavaDevice.SEQUENTIAL, kernel.execute(4).getTargetDevice());
    }

    @Test
    void theOldGettersGiveNullWhereThereIsNoDevice() {
        assertSame(device(), Device.first(device().getType()));
        KernelManager.setKernelManager(KernelManagers.JTP_ONLY);
        assertNull(Device.bestGPU());
        assertNull(Device.firstGPU());
        assertNull(Device.firstCPU());
        assertNull(KernelManager.DeprecatedMethods.bestACC());
        assertThrows(UnsupportedOperationException.class, Device::bestACC);
        assertSame(JavaDevice.THREAD_POOL, new Count().execute(4).getTargetDevice());
        KernelManager.setKernelManager(KernelManagers.SEQUENTIAL_ONLY);
        assertSame(JavaDevice.SEQUENTIAL, new Count().execute(4).getTargetDevice());
    }

    @Test
    void gpusAreSortedByStrength() {
        OpenCLDevice integrated = gpu(1, "Intel(R) OpenCL", 96);
        OpenCLDevice small = gpu(2, "NVIDIA CUDA", 28);
        OpenCLDevice large = gpu(3, "NVIDIA CUDA", 132);
        List<OpenCLDevice> gpus = new ArrayList<>(List.of(small, integrated, large));
        new KernelManager() {
            void sort() {
                gpus.sort(getDefaultGPUComparator());
            }
        }.sort();
        assertEquals(List.of(large, small, integrated), gpus);
        assertEquals("Intel<GPU>", integrated.getShortDescription());
    }

    @Test
    void theListIsCachedUntilRebuiltAndConfigured() {
        OpenCLDevice before = OpenCLDevice.listDevices(null).get(0);
        assertSame(before, OpenCLDevice.listDevices(null).get(0));
        List<OpenCLDevice> configured = new ArrayList<>();
        OpenCLDevice.setConfigurator(device -> {
            configured.add(device);
            device.setSharedMemory(false);
            device.configure();
            throw new IllegalStateException("a careless configurator");
        });
        try {
            OpenCLPlatform platform = OpenCLPlatform.getUncachedOpenCLPlatforms().get(0);
            OpenCLDevice after = platform.getOpenCLDevices().get(0);
            assertNotSame(before, after);
            assertEquals(before, after);
            assertEquals(before.hashCode(), after.hashCode());
            assertNotEquals(JavaDevice.THREAD_POOL, after);
            assertFalse(after.isSharedMemory());
            assertEquals(OpenCLDevice.listDevices(null), configured);
            assertContains(warnings.get(0), "a careless configurator");
        } finally {
            OpenCLDevice.setConfigurator(null);
        }
    }

    @Test
    void whatTheConfiguratorThrowsReachesTheCallerOfConfigure() {
        OpenCLDevice device = gpu(1, "NVIDIA CUDA", 28);
        try {
            OpenCLDevice.setConfigurator(any -> {
                throw new UnsupportedOperationException();
            });
            assertThrows(UnsupportedOperationException.class, device::configure);
            OpenCLDevice.setConfigurator(any -> any.setName("renamed"));
            device.configure();
            assertEquals("renamed", device.getName());
        } finally {
            OpenCLDevice.setConfigurator(null);
        }
    }

    @Test
    void everyListedDeviceDescribesItselfAndRunsItsRanges() throws Exception {
        NativeLoader.load();
        List<OpenCLDevice> devices = OpenCLDevice.listDevices(null);
        for (OpenCLDevice device : devices) {
            assertTrue(device.getMaxComputeUnits() > 0 && device.getLocalMemSize() > 0
                    && device.getGlobalMemSize() >= device.getMaxMemAllocSize());
            assertContains(device.toString(), device.getName());
            assertContains(device.getOpenCLPlatform().getVersion(), "OpenCL");
            Kernel kernel = new Count().execute(device.createRange(4, 2));
            assertOnDevice(kernel);
            assertSame(device, kernel.getTargetDevice());
        }
        assertSame(devices.get(0), OpenCLDevice.select(device -> device));
        assertSame(devices.get(devices.size() - 1), OpenCLDevice.select((best, next) -> next));
        assertNull(OpenCLDevice.select((best, next) -> next, Device.TYPE.JTP));
    }

    @Test
    void aSharedInstanceIsMadeOnce() {
        assertSame(KernelManager.sharedKernelInstance(Count.class),
                KernelManager.sharedKernelInstance(Count.class));
        assertThrows(IllegalArgumentException.class,
            () -> KernelManager.sharedKernelInstance(Kernel.class));
    }

    @Test
    void aMissingLibraryIsNamed() {
        assertContains(assertThrows(FileNotFoundException.class,
            () -> NativeUtils.loadLibraryFromJar("/absent.so", "a.so")).getMessage(), "absent");
    }

    private static OpenCLDevice gpu(long id, String driver, int computeUnits) {
        OpenCLDevice device =
                new OpenCLDevice(new OpenCLPlatform(id, "", "", driver), id, Device.TYPE.GPU);
        device.setMaxComputeUnits(computeUnits);
        return device;
    }
}
