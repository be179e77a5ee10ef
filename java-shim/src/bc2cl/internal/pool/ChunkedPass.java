package bc2cl.internal.pool;

import bc2cl.internal.support.PageFaults;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One pass without barriers. The caller and helper threads take chunks of the range until none is
 * left. The caller waits only for helpers that have begun, so it never needs one to be free.
 */
final class ChunkedPass {
    /** Enough chunks to balance work-items of uneven cost. */
    private static final int CHUNKS_PER_THREAD = 32;
    /** In work-items. Bounds what still runs after a failure. */
    private static final int LARGEST_CHUNK = 1 << 16;

    private final PoolRun run;
    private final int pass;
    /** Whether the units are groups, which have local memory, or single work-items. */
    private final boolean byGroups;
    private final long units;
    private final long chunk;
    private final AtomicLong firstUntaken = new AtomicLong();
    private final ThreadSlot[] slots;
    private final AtomicInteger slotsTaken = new AtomicInteger();

    /**
     * A thread holds its slot's monitor while it works, and the caller waits by entering it. Unlike
     * a latch, a monitor is released even if an error is thrown in our own code.
     */
    private static final class ThreadSlot {
        boolean isWorking;
    }

    ChunkedPass(PoolRun run, int threads, int pass) {
        this.run = run;
        this.pass = pass;
        byGroups = run.runsByGroups();
        long unitSize = byGroups ? run.range.groupSize() : 1;
        units = byGroups ? run.groupCount() : run.range.itemCount();
        long share = units / (threads * CHUNKS_PER_THREAD);
        chunk = Math.max(1, Math.min(share, LARGEST_CHUNK / unitSize));
        slots = new ThreadSlot[threads];
        Arrays.setAll(slots, number -> new ThreadSlot());
    }

    void run() {
        if (slots.length == 1) {
            work();
            return;
        }
        InitialiserGuard guard = new InitialiserGuard(run.body.subject());
        Runnable task = () -> {
            if (guard.await(() -> firstUntaken.get() < units)) {
                work();
            }
        };
        try {
            PoolThreads.offer(task, slots.length - 1);
            guard.begin();
            long startedAt = System.nanoTime();
            work();
            guard.end(slotsTaken.get(), System.nanoTime() - startedAt);
        } finally {
            firstUntaken.set(units);
            PoolThreads.withdraw(task);
            for (ThreadSlot slot : slots) {
                awaitThread(slot);
            }
        }
    }

    private void awaitThread(ThreadSlot slot) {
        synchronized (slot) {
            if (slot.isWorking) {
                run.fail(new WorkItem(run, pass),
                        new InternalError("A thread of the pool ended in the middle of its work"));
            }
        }
    }

    private void work() {
        int number = slotsTaken.getAndIncrement();
        synchronized (slots[number]) {
            slots[number].isWorking = true;
            long from = firstUntaken.getAndAdd(chunk);
            if (from < units) {
                runWorker(number, from);
            }
            slots[number].isWorking = false;
        }
    }

    private void runWorker(int number, long first) {
        WorkItem item = new WorkItem(run, pass);
        WorkItem outer = WorkItem.makeCurrent(item);
        try {
            run.threads.add(Thread.currentThread());
            runChunks(run.body.newWorker(number, item), item, first);
        } catch (Throwable e) {
            run.fail(item, e);
        } finally {
            WorkItem.makeCurrent(outer);
            run.threads.remove(Thread.currentThread());
        }
    }

    private void runChunks(PoolBody.Worker worker, WorkItem item, long first) throws Throwable {
        try {
            for (long from = first; from < units && !run.hasFailed();
                    from = firstUntaken.getAndAdd(chunk)) {
                if (byGroups) {
                    runGroups(worker, item, from, Math.min(from + chunk, units));
                } else {
                    run.runItems(worker, item, from, Math.min(from + chunk, units));
                }
            }
        } finally {
            worker.finish();
            PageFaults.throwPending();
        }
    }

    private void runGroups(PoolBody.Worker worker, WorkItem item, long from, long to)
            throws Throwable {
        for (long group = from; group < to; group++) {
            item.enterGroup(worker, run.body.newLocalArrays(), null);
            for (long member = 0; member < run.range.groupSize(); member++) {
                run.runMember(worker, item, group, member);
            }
        }
    }
}
