package parallel;

import static org.junit.jupiter.api.Assertions.assertEquals;

import bc2cl.Scope;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.adapter.DeviceTarget;
import com.aparapi.internal.kernel.KernelManager;
import java.util.List;
import java.util.logging.Logger;
import support.LogCollector;

/** Where a test's kernels run. On copies, a transfer that is missing shows. */
public enum Place {
    SHARED, COPIES, POOL;

    /** Whether results stay out of the host's sight until they are fetched, as always on a GPU. */
    public boolean hasOwnMemory() {
        OpenCLDevice device = (OpenCLDevice) KernelManager.instance().bestDevice();
        return this == COPIES || this == SHARED && !new DeviceTarget(device).sharesMemory();
    }

    /** Fails if anything falls back. */
    public void run(Runnable test) {
        assertEquals(List.of(), warningsOf(test));
    }

    @SuppressWarnings("try")
    public List<String> warningsOf(Runnable test) {
        OpenCLDevice openCl = (OpenCLDevice) KernelManager.instance().bestDevice();
        Device device = this == POOL ? JavaDevice.THREAD_POOL : openCl;
        openCl.setSharedMemory(this != COPIES);
        try (Scope scope = Scope.on(device)) {
            return listen(test);
        } finally {
            openCl.setSharedMemory(true);
        }
    }

    /** The warnings that the code causes. */
    public static List<String> listen(Runnable code) {
        LogCollector handler = new LogCollector();
        Logger logger = Logger.getLogger("com.aparapi.logLevel");
        logger.addHandler(handler);
        try {
            code.run();
        } finally {
            logger.removeHandler(handler);
        }
        return handler.messages;
    }
}
