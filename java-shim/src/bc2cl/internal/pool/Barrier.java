package bc2cl.internal.pool;

/** Where the members of a group wait for each other. */
public interface Barrier {
    /** Waits for the other members. Throws {@link PoolBody#brokenBarrier} once one has failed. */
    void await();

    /** Whether {@link #await} is known to return at once. */
    default boolean isOpen() {
        return false;
    }

    /** Lets all pass, now and later. */
    void cancel();

    /** Makes all throw, now and later. The cause may be null. */
    void breakFor(Throwable cause);
}
