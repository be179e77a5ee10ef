package bc2cl.internal.marshal;

import bc2cl.internal.builtins.AtomicsLock;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Shared.Update;
import bc2cl.internal.residency.ResidentBuffers;
import bc2cl.internal.translation.Parameter;
import bc2cl.internal.translation.TranslatedInstance;
import java.util.function.BooleanSupplier;

/**
 * Locks the objects that a call updates atomically, since a device's atomics do not synchronise
 * with other calls. The lock is held for the whole call; or only for the write-back, if the kernel
 * just sets atomic objects or accumulates into them.
 */
public final class SharedAtomics implements AutoCloseable {
    /** Null if the kernel updates nothing atomically. */
    private AtomicsLock lock;
    private boolean isNeededThroughout;

    /** The resident buffers may be null. Their data needs no lock, since no other call has it. */
    public SharedAtomics(TranslatedInstance instance, ResidentBuffers residents) {
        for (Parameter parameter : instance.translation.translator.parameters) {
            boolean isUpdated = parameter.update != Update.NONE
                    || parameter.written && parameter.isAtomicValue();
            if (!isUpdated || parameter.node == null || PrintLog.isIn(parameter.node)
                    || residents != null && residents.of(parameter) != null) {
                continue;
            }
            lock = lock != null ? lock : AtomicsLock.onDevice();
            lock.add(instance.table.objects(parameter.node), instance.table.count(parameter.node));
            isNeededThroughout |= parameter.update == Update.ANY || !parameter.isAtomicValue();
        }
    }

    /** Returns false if the call was stopped while it waited. */
    public boolean beforeGathering(BooleanSupplier isStopped) throws DeviceException {
        if (!isNeededThroughout) {
            return true;
        }
        boolean isHeld = lock.acquire(isStopped);
        if (lock.overlapsJavaCall()) {
            throw new DeviceException(DeviceException.Kind.UNSUITABLE_INPUT,
                    "it shares an atomic object with a call that is running in Java", false);
        }
        return isHeld;
    }

    public void beforeScattering() {
        if (lock != null) {
            lock.acquire(() -> false);
        }
    }

    @Override
    public void close() {
        if (lock != null) {
            lock.release();
        }
    }
}
