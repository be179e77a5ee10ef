package bc2cl.internal.pool;

import bc2cl.internal.classes.Initialisers;
import bc2cl.internal.support.ClassFlag;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * Keeps helpers out of a pass whose caller is in a static initialiser. One that used that class
 * would wait for the initialiser to end, while that waited for the helper.
 *
 * <p>Only the caller's stack tells, and reading it takes as long as a small pass does. So the
 * caller reads it while the helpers wake, and not at all if the kernel's last pass was too brief
 * to need them. Should this one turn out longer, a helper reads it instead.
 */
final class InitialiserGuard {
    /** Of all threads together. About the time that a helper takes to wake. */
    private static final long BRIEF_NANOS = 50_000;
    private static final long PATIENCE_NANOS = 200_000;
    private static final ClassFlag WAS_BRIEF = new ClassFlag();

    private final Thread caller = Thread.currentThread();
    private final long startedAt = System.nanoTime();
    private final AtomicBoolean wasBrief;
    private final AtomicBoolean isTaken = new AtomicBoolean();
    /** Null until the stack has been read. */
    private volatile Boolean admits;

    InitialiserGuard(Class<?> subject) {
        wasBrief = WAS_BRIEF.get(subject);
    }

    /** For the caller, once it has sent for helpers. */
    void begin() {
        if (!wasBrief.get() && isTaken.compareAndSet(false, true)) {
            admits = !Initialisers.mayBeRunning();
        }
    }

    /** For the caller, with the number of threads that took part and the time that each had. */
    void end(int threads, long nanos) {
        boolean isBrief = threads * nanos < BRIEF_NANOS;
        if (isBrief != wasBrief.get()) {
            wasBrief.set(isBrief);
        }
    }

    /** For a helper. Waits until it is known whether it may work, or there is no work left. */
    boolean await(BooleanSupplier hasWork) {
        while (admits == null && hasWork.getAsBoolean()) {
            if (System.nanoTime() - startedAt > PATIENCE_NANOS
                    && isTaken.compareAndSet(false, true)) {
                admits = !hasInitialiserBelowPass(caller.getStackTrace());
            }
            Thread.yield();
        }
        return Boolean.TRUE.equals(admits);
    }

    /** An initialiser that one of the caller's work-items is running does not wait for helpers. */
    private static boolean hasInitialiserBelowPass(StackTraceElement[] trace) {
        int frame = 0;
        while (frame < trace.length
                && !trace[frame].getClassName().equals(ChunkedPass.class.getName())) {
            frame++;
        }
        return Initialisers.mayBeIn(trace, frame);
    }
}
