package bc2cl.internal.support;

/**
 * Compiled code may touch a page of a mapped file that has been truncated, and go on. An older JVM
 * throws the {@link InternalError} at the thread's next call into the runtime, which may be made
 * while a lock is held.
 */
public final class PageFaults {
    /** Not final, or the JIT compiler would allocate the array without calling the runtime. */
    private static int rows;

    private PageFaults() {
    }

    /** Throws that error now, if one is pending for this thread. */
    public static Object throwPending() {
        return new byte[rows][0];
    }
}
