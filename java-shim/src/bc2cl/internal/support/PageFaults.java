package bc2cl.internal.support;

/**
 * Compiled code may read or write a page that its file has lost, and go on. An older JVM throws its
 * {@link InternalError} at the thread's next call into the runtime, which may be inside a lock.
 */
public final class PageFaults {
    /** Not final, or the compiler would make the array by itself. */
    private static int rows;

    private PageFaults() {
    }

    /** Throws that error now, if the thread has one coming. */
    public static Object throwPending() {
        return new byte[rows][0];
    }
}
