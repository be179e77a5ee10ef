package bc2cl.internal.classes;

import bc2cl.internal.jni.Native;
import bc2cl.internal.jni.NativeLibrary;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Tells which static initialisers have run, and which a thread is in. Other threads that use a
 * class wait for its initialiser to end (JVMS 5.5), so the thread in it must not wait for them.
 */
public final class Initialisers {
    /** The JVM's default limit on a stack trace. One so long may have lost its outer frames. */
    private static final int LONGEST_TRACE = 1024;
    private static final String FAILED_BEFORE = "Could not initialize class ";

    /** What an initialiser threw in {@link #runEarly}, until the program has been told. */
    private static final ClassValue<AtomicReference<Error>> UNREPORTED = new Unreported();

    private Initialisers() {}

    /** Whether this thread may be in any static initialiser. Takes some microseconds. */
    public static boolean mayBeRunning() {
        return mayBeIn(new Throwable().getStackTrace(), 0);
    }

    /** Whether a stack trace may have a static initialiser, from one frame outwards. */
    public static boolean mayBeIn(StackTraceElement[] trace, int innermost) {
        for (int i = innermost; i < trace.length; i++) {
            if (isInitialiser(trace[i])) {
                return true;
            }
        }
        return trace.length >= LONGEST_TRACE;
    }

    /**
     * Replaces a {@link NoClassDefFoundError} by the error that {@link #runEarly} caught for that
     * class. The JVM gives the real error only to the first user, which should have been the
     * program.
     */
    public static Throwable firstFailure(Throwable thrown, ClassLoader loader) {
        String message = thrown instanceof NoClassDefFoundError ? thrown.getMessage() : null;
        if (message == null || !message.startsWith(FAILED_BEFORE)) {
            return thrown;
        }
        try {
            Class<?> type = Class.forName(message.substring(FAILED_BEFORE.length()), false, loader);
            Error first = UNREPORTED.get(type).getAndSet(null);
            return first != null ? first : thrown;
        } catch (ClassNotFoundException ofAnotherLoader) {
            return thrown;
        }
    }

    /** Whether the class is initialised; false if the JVM does not tell. */
    public static boolean hasRun(Class<?> type) {
        try {
            return NativeLibrary.problem() == null
                    && (Native.classStatus(type) & LoadedClass.INITIALISED) != 0;
        } catch (IOException unknown) {
            return false;
        }
    }

    /** Whether this thread is in the initialiser of the class. */
    static boolean isRunning(Class<?> type) {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (isInitialiser(frame) && frame.getClassName().equals(type.getName())) {
                return true;
            }
        }
        return false;
    }

    /** Initialises a class before the call that would. Returns what that threw, or null. */
    static Error runEarly(Class<?> type) {
        try {
            Class.forName(type.getName(), true, type.getClassLoader());
            return null;
        } catch (ClassNotFoundException hidden) {
            return new NoClassDefFoundError(type.getName());
        } catch (Error failure) {
            UNREPORTED.get(type).compareAndSet(null, failure);
            return failure;
        }
    }

    private static boolean isInitialiser(StackTraceElement frame) {
        return frame.getMethodName().equals("<clinit>");
    }

    private static final class Unreported extends ClassValue<AtomicReference<Error>> {
        @Override
        protected AtomicReference<Error> computeValue(Class<?> type) {
            return new AtomicReference<>();
        }
    }
}
