package bc2cl.internal.pool;

/** Where the members of a group wait for each other. */
public interface Barrier {
    /** A work-item cannot pass a barrier, because another has failed. */
    final class BrokenException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        BrokenException(Throwable cause) {
            super("Another work-item has failed", cause);
        }
    }

    /** Waits for the other members. Throws {@link BrokenException} once one of them has failed. */
    void await();

    /** Lets all pass, now and later. */
    void cancel();

    /** Makes all throw, now and later. The cause may be null. */
    void breakFor(Throwable cause);
}
