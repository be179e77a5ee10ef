package bc2cl.internal.marshal;

import bc2cl.internal.builtins.AtomicsLock;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Shared.Update;
import bc2cl.internal.residency.ResidentBuffers;
import bc2cl.internal.shape.ObjectTable;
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
            if (isUpdated(parameter) && (residents == null || residents.of(parameter) == null)) {
                lock = lock != null ? lock : AtomicsLock.onDevice();
                add(lock, parameter, instance.table);
                isNeededThroughout |= parameter.update == Update.ANY || !parameter.isAtomicValue();
            }
        }
    }

    /**
     * The lock for work-items that go on in Java, which a search of the nearest objects could not
     * find as surely. Null if the kernel updates no atomic object.
     */
    public static AtomicsLock lockInJava(TranslatedInstance instance) {
        AtomicsLock lock = null;
        for (Parameter parameter : instance.translation.translator.parameters) {
            if (isUpdated(parameter) && isAtomicObject(parameter)) {
                lock = lock != null ? lock : AtomicsLock.inJava();
                add(lock, parameter, instance.table);
            }
        }
        return lock;
    }

    private static boolean isUpdated(Parameter parameter) {
        return (parameter.update != Update.NONE || parameter.written && parameter.isAtomicValue())
                && parameter.node != null && !PrintLog.isIn(parameter.node);
    }

    /** Java code updates these at any time, whereas it waits for a lock on a plain array. */
    private static boolean isAtomicObject(Parameter parameter) {
        return parameter.isAtomicValue() || parameter.node.hasAtomicElements;
    }

    private static void add(AtomicsLock lock, Parameter parameter, ObjectTable table) {
        lock.add(table.objects(parameter.node), table.count(parameter.node),
                parameter.update == Update.ANY && isAtomicObject(parameter));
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
