package bc2cl.internal.pool;

import bc2cl.internal.support.Daemons;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The daemon threads that all kernels share, which end after a while without work: a helper for
 * each further core, and as many members of teams as have been needed at once.
 */
final class PoolThreads {
    static final int CORES = Runtime.getRuntime().availableProcessors();

    /** Calls wait rather than exceed this many member threads together. A larger one runs alone. */
    private static final int MEMBER_LIMIT = 1024;
    private static final AtomicInteger MADE = new AtomicInteger();
    private static final ThreadPoolExecutor HELPERS = newExecutor(Math.max(1, CORES - 1), false);
    private static final ThreadPoolExecutor MEMBERS = newExecutor(1, true);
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

    /** Has up to {@code count} helpers call a task, if and when they are free. */
    static void offer(Runnable task, int count) {
        try {
            for (int i = 0; i < count && HELPERS.getQueue().size() < CORES; i++) {
                HELPERS.execute(task);
            }
        } catch (OutOfMemoryError e) {
            return; // no thread could be started, and the caller does the work itself
        }
    }

    /** Takes back offers that no helper was free for, which would keep the task's data alive. */
    static void withdraw(Runnable task) {
        if (!HELPERS.getQueue().isEmpty()) {
            HELPERS.getQueue().removeIf(waiting -> waiting == task);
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
    private static ThreadPoolExecutor newExecutor(int size, boolean isTeam) {
        ThreadPoolExecutor executor = new ThreadPoolExecutor(size, Integer.MAX_VALUE,
                Daemons.IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(),
            task -> Daemons.make(() -> new PoolThread(task, isTeam)));
        executor.allowCoreThreadTimeOut(true);
        return executor;
    }
}
