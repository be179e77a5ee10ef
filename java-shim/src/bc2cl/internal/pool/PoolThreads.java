package bc2cl.internal.pool;

import bc2cl.internal.support.Daemons;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The daemon threads that all kernels share, which end after a while without work: the
 * {@link Helpers}, and as many members of teams as have been needed at once.
 */
final class PoolThreads {
    /** Calls wait rather than exceed this many member threads together. A larger one runs alone. */
    private static final int MEMBER_LIMIT = 1024;
    private static final AtomicInteger MADE = new AtomicInteger();
    private static final ThreadPoolExecutor MEMBERS = newExecutor();
    private static final Semaphore PERMITS = new Semaphore(MEMBER_LIMIT, true);

    /** Guarded by MEMBERS. */
    private static int reserved;

    private static final class PoolThread extends Thread {
        final boolean isMember;

        PoolThread(Runnable work, boolean isMember) {
            super(work, "bc2cl-pool-" + MADE.incrementAndGet());
            this.isMember = isMember;
        }
    }

    private PoolThreads() {
    }

    /** Returns false if no thread can be started, so that the caller does the work itself. */
    static boolean startHelper(Runnable work) {
        try {
            Daemons.make(() -> new PoolThread(work, false)).start();
            return true;
        } catch (OutOfMemoryError noThread) {
            return false;
        }
    }

    /** Waits until this many tasks can all run at once. Returns the action to run afterwards. */
    static Runnable reserve(int count) {
        int permits = permitsFor(count);
        if (permits > 0) {
            PERMITS.acquireUninterruptibly(permits);
        }
        synchronized (MEMBERS) {
            reserved += count;
            if (reserved > MEMBERS.getCorePoolSize()) {
                MEMBERS.setCorePoolSize(reserved);
            }
        }
        return () -> release(count, permits);
    }

    static void startReserved(Runnable task) {
        MEMBERS.execute(task);
    }

    private static void release(int count, int permits) {
        synchronized (MEMBERS) {
            reserved -= count;
        }
        PERMITS.release(permits);
    }

    /** A nested call by a member takes no permits, or it could wait for its own team to end. */
    private static int permitsFor(int count) {
        Thread thread = Thread.currentThread();
        boolean nested = thread instanceof PoolThread && ((PoolThread) thread).isMember;
        return nested ? 0 : Math.min(count, MEMBER_LIMIT);
    }

    /** With an unbounded queue, the core size is also the largest. */
    private static ThreadPoolExecutor newExecutor() {
        ThreadPoolExecutor executor = new ThreadPoolExecutor(1, Integer.MAX_VALUE,
                Daemons.IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(),
            task -> Daemons.make(() -> new PoolThread(task, true)));
        executor.allowCoreThreadTimeOut(true);
        return executor;
    }
}
