package bc2cl.internal.residency;

import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Native;
import bc2cl.internal.support.Cleanup;

/**
 * The launches with some resident buffers that have been queued and not yet waited for: the Java
 * form of {@code struct backlog}. The launcher decides which launches join it.
 */
final class Backlog {
    /** For buffers whose every launch waits. */
    static final Backlog NONE = new Backlog(0);

    final long handle;
    private final Cleanup cleanup;

    private Backlog(long handle) {
        this.handle = handle;
        cleanup = handle == 0 ? null : Cleanup.register(this, () -> Native.destroyBacklog(handle));
    }

    static Backlog create() {
        return new Backlog(Native.createBacklog());
    }

    /** Must come before the host fetches or frees one of the buffers. */
    void await() throws DeviceException {
        if (this == NONE) {
            return;
        }
        try {
            synchronized (this) { // any thread may free the buffers of a scope that was dropped
                Native.awaitBacklog(this, handle);
            }
        } catch (DeviceException failure) {
            throw new DeviceException(DeviceException.Kind.DEVICE_FAILED,
                    "a call that was queued failed on the device: " + failure.getMessage(), true);
        }
    }

    /** For buffers whose results nobody wants. */
    void awaitQuietly() {
        try {
            await();
        } catch (DeviceException unwanted) {
            // The launches have ended all the same.
        }
    }

    /** Call once the buffers have been freed. */
    void free() {
        if (this != NONE) {
            cleanup.run();
        }
    }
}
