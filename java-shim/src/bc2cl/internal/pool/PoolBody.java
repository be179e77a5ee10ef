package bc2cl.internal.pool;

/** One call's code, as the pool runs it. The defaults suit work-items that are independent. */
public interface PoolBody {
    /** Runs the work-items that one thread takes in one pass. */
    interface Worker {
        /** Runs one or more ids of dimension 0, and moves the thread's work-item to each. */
        void runRow(int from, int to) throws Throwable;

        /** Called before each group with local arrays or barriers. Returns the barrier to use. */
        default Barrier enterGroup(Object[] localArrays, Barrier barrier) {
            return barrier;
        }

        /** Called after the thread's last work-item. */
        default void finish() {
        }
    }

    /** The body's name in messages. */
    String name();

    /** The class under which measurements are remembered. */
    Class<?> subject();

    /** The kernel or function, from which {@link NearbyObjects} looks for atomic objects. */
    Object root();

    /** A second function that runs along with the root, such as an operator; or null. */
    default Object partner() {
        return null;
    }

    /** Called by the thread that will use the worker. Threads are numbered from 0. */
    Worker newWorker(int thread, WorkItem item);

    /** Whether this calls a function, whose work-items never wait for each other. */
    default boolean isFunction() {
        return false;
    }

    /** Whether the members of a group may wait for each other. */
    default boolean mayReachBarrier() {
        return false;
    }

    /** Without barriers: whether the members of a group must all run on one thread. */
    default boolean hasLocalArrays() {
        return false;
    }

    /** Without barriers: whether only one thread may run work-items. */
    default boolean needsOneThread() {
        return false;
    }

    /** With barriers: whether only one group may run at a time. */
    default boolean needsOneGroupAtATime() {
        return false;
    }

    /** Called once, by the caller's thread. Throws if the body cannot run in that way. */
    default void prepare(int threads, boolean hasBarriers) {
    }

    /** Called by the caller's thread, while no work-item runs. */
    default void beforePass() {
    }

    /** The local arrays of one group, for {@link Worker#enterGroup}. */
    default Object[] newLocalArrays() {
        return new Object[0];
    }

    /** What the program gets from a barrier that has been broken. The arguments may be null. */
    default RuntimeException brokenBarrier(String message, Throwable cause) {
        return new IllegalStateException(message, cause);
    }
}
