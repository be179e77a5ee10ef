package bc2cl.internal.residency;

import bc2cl.internal.support.Cleanup;

/**
 * Counts the device memory of one kernel in explicit mode. The garbage collector cannot see it, so
 * many kernels that are dropped without being disposed could fill a device before a collection is
 * due. As the JDK does for direct buffers, this asks for one when the total has doubled.
 */
final class MemoryPressure {
    /** A program with fewer kernels than this never pays for a collection. */
    private static final int FEWEST_KERNELS = 8;
    private static final long LEAST_ALLOWANCE = 256L << 20;

    /** The class's lock guards these three and {@link #bytes}. */
    private static int kernels;
    private static long total;
    private static long allowance = LEAST_ALLOWANCE;

    private final Cleanup cleanup;
    private long bytes;

    MemoryPressure(ResidentBuffers owner) {
        cleanup = Cleanup.register(owner, this::release);
        synchronized (MemoryPressure.class) {
            kernels++;
        }
    }

    /** Call before allocating. Later calls free the buffers that a collection finds unreachable. */
    void grow(long needed) {
        if (needed > bytes && claim(needed)) {
            System.gc();
        }
    }

    void free() {
        cleanup.run();
    }

    /** Returns whether a collection is due. */
    private boolean claim(long needed) {
        synchronized (MemoryPressure.class) {
            total += needed - bytes;
            bytes = needed;
            boolean due = kernels >= FEWEST_KERNELS && total > allowance;
            if (due) {
                allowance = 2 * total;
            }
            return due;
        }
    }

    private void release() {
        synchronized (MemoryPressure.class) {
            kernels--;
            total -= bytes;
            allowance = Math.max(LEAST_ALLOWANCE, Math.min(allowance, 2 * total));
        }
    }
}
