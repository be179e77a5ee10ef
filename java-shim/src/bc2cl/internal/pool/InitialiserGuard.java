package bc2cl.internal.pool;

import bc2cl.internal.classes.Initialisers;
import bc2cl.internal.support.ClassFlag;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * Keeps helper threads out of a pass whose caller is in a static initialiser. A helper that used
 * that class would wait for the initialiser, which would be waiting for the helper.
 *
 * <p>Only the caller's stack shows this, and reading it takes as long as a small pass. So the
 * caller reads it while the helpers wake, and not at all if the body's last pass was too brief to
 * need them. If such a pass lasts longer after all, a helper reads the caller's stack.
 */
final class InitialiserGuard {
    private static final long HELPER_WAIT_NANOS = 200_000;
    private static final ClassFlag WAS_BRIEF = new ClassFlag();

    private final Thread caller = Thread.currentThread();
    private final long startedAt = System.nanoTime();
    private final AtomicBoolean wasBrief;
    private final AtomicBoolean isBeingChecked = new AtomicBoolean();
    /** Null until the stack has been read. */
    private volatile Boolean mayHelp;

    InitialiserGuard(Class<?> subject) {
        wasBrief = WAS_BRIEF.get(subject);
    }

    /** Called by the caller, once it has offered the work to helpers. */
    void begin() {
        if (!wasBrief.get() && isBeingChecked.compareAndSet(false, true)) {
            mayHelp = !Initialisers.mayBeRunning();
        }
    }

    /** Called by the caller, with the number of threads that took part and the elapsed time. */
    void end(int threads, long nanos) {
        boolean isBrief = threads * nanos < Pace.BRIEF_NANOS;
        if (isBrief != wasBrief.get()) {
            wasBrief.set(isBrief);
        }
    }

    /** Called by a helper. Returns whether it may work, once that is known or no work is left. */
    boolean await(BooleanSupplier hasWork) {
        while (mayHelp == null && hasWork.getAsBoolean()) {
            long waited = System.nanoTime() - startedAt;
            if (waited > HELPER_WAIT_NANOS && isBeingChecked.compareAndSet(false, true)) {
                mayHelp = !hasInitialiserBelowPass(caller.getStackTrace());
            } else if (waited > HELPER_WAIT_NANOS / 2) {
                Thread.yield();
            }
        }
        return Boolean.TRUE.equals(mayHelp);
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
