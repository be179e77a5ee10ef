package api;

import com.aparapi.Config;
import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.kernel.KernelManager;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import support.LogCollector;

/** Gives each test a new manager and shared memory, and collects what is logged. */
abstract class ApiFixture {
    private final LogCollector collector = new LogCollector();
    final List<String> warnings = collector.messages;
    private final KernelManager original = KernelManager.instance();
    private final Logger logger = Logger.getLogger(Config.getLoggerName());

    /** The ways to run a kernel that must agree. */
    enum Where { SHARED_MEMORY, COPIED_MEMORY, POOL }

    /** Adds one to each element. */
    static class Count extends Kernel {
        int[] counts = new int[4];

        @Override
        public void run() {
            counts[getGlobalId()]++;
        }
    }

    /** Counts too, but asks for something that no device has. */
    static class Untranslatable extends Count {
        @Override
        public void run() {
            counts[getGlobalId()] += System.getProperties().isEmpty() ? 0 : 1;
        }
    }

    /** Counts too, and translates, but to source that no driver builds. */
    static class Unbuildable extends Count {
        @OpenCLMapping(mapTo = "atan2")
        int next(int value) {
            return value + 1;
        }

        @Override
        public void run() {
            counts[getGlobalId()] = next(counts[getGlobalId()]);
        }
    }

    @BeforeEach
    void begin() {
        KernelManager.setKernelManager(new KernelManager() { });
        logger.setUseParentHandlers(false);
        logger.addHandler(collector);
    }

    @AfterEach
    void end() {
        KernelManager.setKernelManager(original);
        logger.removeHandler(collector);
        logger.setUseParentHandlers(true);
        OpenCLDevice.listDevices(null).forEach(device -> device.setSharedMemory(true));
    }

    static OpenCLDevice device() {
        return (OpenCLDevice) KernelManager.instance().bestDevice();
    }

    /** Points the kernel's class at one place. */
    static <T extends Kernel> T place(Where where, T kernel) {
        device().setSharedMemory(where != Where.COPIED_MEMORY);
        prefer(kernel, where == Where.POOL ? JavaDevice.THREAD_POOL : device());
        return kernel;
    }

    static void prefer(Kernel kernel, Device... devices) {
        KernelManager.instance().setPreferredDevices(kernel, new LinkedHashSet<>(List.of(devices)));
    }

    static void assertRan(Where where, Kernel kernel) {
        Assertions.assertEquals(
                where == Where.POOL ? JavaDevice.THREAD_POOL : device(), kernel.getTargetDevice());
    }

    static void assertContains(String text, String... parts) {
        for (String part : parts) {
            Assertions.assertTrue(text.contains(part), () -> "no \"" + part + "\" in: " + text);
        }
    }

    static void assertInts(int[] actual, int... expected) {
        Assertions.assertArrayEquals(expected, actual);
    }
}
