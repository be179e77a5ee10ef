package bc2cl.internal.residency;

import bc2cl.internal.support.Cleanup;

/**
 * The device memory that one explicit kernel holds. The collector cannot see it, so many kernels
 * that are dropped and not disposed could fill a device before a collection is due. As the JDK does
 * for direct buffers, this asks for one when the total has grown far.
 */
final class MemoryPressure {
    /** A program with fewer kernels than this never pays for a collection. */
    private static final int FEWEST_KERNELS = 8;
    private static final long LEAST_ALLOWANCE = 256L << 20;

    /** These are guarded by the class, as is {@link #bytes}. */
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

    /** Call before the memory is taken. What a collection finds is freed by later executions. */
    void grow(long wanted) {
        if (wanted > bytes && claim(wanted)) {
            System.gc();
        }
    }

    void free() {
        cleanup.run();
    }

    /** Returns whether a collection is due. */
    private boolean claim(long wanted) {
        synchronized (MemoryPressure.class) {
            total += wanted - bytes;
            bytes = wanted;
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
