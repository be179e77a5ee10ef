package bc2cl.internal.pool;

import bc2cl.internal.bridge.ClassFlag;
import bc2cl.internal.bridge.Wrapper;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Finds the calls that come from a static initialiser. Any other thread that used that class would
 * wait for the initialiser to end (JVMS 5.5), while that waited for the thread.
 */
final class Initialisers {
    /** The stack is slow to read, and a kernel that has run has initialised most of its classes. */
    private static final ClassFlag RAN_OUTSIDE = new ClassFlag();

    private Initialisers() {
    }

    static boolean mayHoldUp(Object kernel) {
        AtomicBoolean ranOutside = RAN_OUTSIDE.get(Wrapper.subjectOf(kernel));
        if (!ranOutside.get() && Arrays.stream(new Throwable().getStackTrace())
                .noneMatch(frame -> frame.getMethodName().equals("<clinit>"))) {
            ranOutside.set(true);
        }
        return !ranOutside.get();
    }
}
