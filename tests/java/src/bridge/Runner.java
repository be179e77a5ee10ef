package bridge;

import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import bc2cl.internal.bridge.BridgeException;
import bc2cl.internal.bridge.Call;
import bc2cl.internal.bridge.Device;
import bc2cl.internal.bridge.KernelFault;
import bc2cl.internal.bridge.Platform;
import bc2cl.internal.bridge.Session;
import bc2cl.internal.bridge.Target;
import java.lang.ref.Reference;
import java.util.List;

/** Drives a session directly, so that nothing can fall back to Java. */
final class Runner {
    final Session session;
    private final boolean sharedMemory;

    Runner(Object kernel, boolean sharedMemory) {
        session = new Session(kernel, System.err::println);
        this.sharedMemory = sharedMemory;
    }

    /** Without shared memory, where a missed copy shows. */
    Runner(Object kernel) {
        this(kernel, false);
    }

    static Device device() {
        assertNull(Platform.unavailableReason());
        return Platform.all().get(0).devices.get(0);
    }

    /** Whether the referent goes away when the collector is given a few chances. */
    static boolean isCollected(Reference<?> reference) throws InterruptedException {
        for (int attempt = 0; attempt < 20 && reference.get() != null; attempt++) {
            System.gc();
            Thread.sleep(10);
        }
        return reference.get() == null;
    }

    Runner run(int size) throws BridgeException, KernelFault {
        return run("run", size);
    }

    Runner run(String entry, int size) throws BridgeException, KernelFault {
        int[] sizes = {size};
        List<Target> targets = List.of(new Target(device(), sharedMemory));
        session.execute(new Call(entry, targets, sizes, sizes, 1));
        return this;
    }

    KernelFault fault(int size) {
        return assertThrows(KernelFault.class, () -> run(size));
    }

    BridgeException failure(int size) {
        return assertThrows(BridgeException.class, () -> run(size));
    }
}
