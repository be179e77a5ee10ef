package bc2cl.internal.pool;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One pass without barriers. The caller and helper threads take chunks of the range until none is
 * left. The caller waits only for helpers that have begun, so it never needs one to be free.
 */
final class ChunkedPass extends Pass {
    /** Enough chunks to balance work-items of uneven cost. */
    static final int CHUNKS_PER_THREAD = 32;
    /** A helper's last chunk is often shorter than blocking and being woken again would be. */
    private static final long SPIN_NANOS = 50_000;
    /** In work-items. Bounds what still runs after a failure. */
    private static final int LARGEST_CHUNK = 1 << 16;

    /** Null unless the body is a function's. */
    private final Pace pace;
    /** Whether the units are groups, which have local memory, or single work-items. */
    private final boolean byGroups;
    /** The first unit that is not to run. */
    private final long end;
    private final long chunk;
    /** The first unit that no thread has run, once the pass has ended. */
    private long reached;
    /** After so long no more chunks are begun. */
    private long limitNanos = Long.MAX_VALUE;
    private final AtomicLong firstUntaken = new AtomicLong();
    private final ThreadSlot[] slots;
    private final AtomicInteger slotsTaken = new AtomicInteger();

    /**
     * A thread holds its slot's monitor while it works, and the caller waits by entering it. Unlike
     * a latch, a monitor is released even if an error is thrown in our own code.
     */
    private static final class ThreadSlot {
        volatile boolean isWorking;
        /** The first unit that the thread has taken. */
        long first;
    }

    /** Unless the run goes by groups, it starts with the given work-item. */
    ChunkedPass(PoolRun run, int threads, int pass, long firstItem, Pace pace) {
        super(run, pass);
        this.pace = pace;
        byGroups = run.runsByGroups();
        long unitSize = byGroups ? run.range.groupSize() : 1;
        firstUntaken.set(byGroups ? 0 : firstItem);
        end = byGroups ? run.groupCount() : run.endItem;
        reached = end;
        long share = (end - firstUntaken.get()) / threads;
        long wanted = pace != null ? pace.chunkFor(share) : share / CHUNKS_PER_THREAD;
        chunk = Math.max(1, Math.min(wanted, LARGEST_CHUNK / unitSize));
        slots = new ThreadSlot[threads];
        Arrays.setAll(slots, number -> new ThreadSlot());
    }

    /** As {@link #run}, but may stop after some time. Returns the first unit that is left. */
    long runFor(long nanos) {
        limitNanos = nanos;
        run();
        return reached;
    }

    void run() {
        if (slots.length == 1) {
            work();
            return;
        }
        InitialiserGuard guard = new InitialiserGuard(run.body.subject());
        Runnable task = () -> {
            if (guard.await(() -> firstUntaken.get() < end)) {
                work();
            }
        };
        Helpers.Offer offer = null;
        try {
            offer = Helpers.offer(task, slots.length - 1);
            guard.begin();
            long startedAt = System.nanoTime();
            work();
            guard.end(slotsTaken.get(), System.nanoTime() - startedAt);
        } finally {
            firstUntaken.set(end);
            long blocksAt = System.nanoTime() + SPIN_NANOS;
            for (ThreadSlot slot : slots) {
                awaitThread(slot, blocksAt);
            }
            if (offer != null) {
                offer.withdraw();
            }
        }
    }

    private void awaitThread(ThreadSlot slot, long blocksAt) {
        while (slot.isWorking && System.nanoTime() - blocksAt < 0) {
            continue; // without yielding, which on a busy machine gives a whole time slice away
        }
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
            slots[number].first = firstUntaken.getAndAdd(chunk);
            if (slots[number].first < end) {
                runWatchedWorker(number);
            }
            slots[number].isWorking = false;
        }
    }

    @Override
    void runItems(PoolBody.Worker worker, WorkItem item, int number) throws Throwable {
        long startedAt = System.nanoTime();
        long done = 0;
        for (long from = slots[number].first; from < end && !run.hasFailed();
                from = firstUntaken.getAndAdd(chunk)) {
            long to = Math.min(from + chunk, end);
            if (byGroups) {
                runGroups(worker, item, from, to);
            } else {
                run.runItems(worker, item, from, to);
            }
            done += to - from;
            if (number == 0 && limitNanos < Long.MAX_VALUE
                    && System.nanoTime() - startedAt > limitNanos) {
                reached = Math.min(firstUntaken.getAndSet(end), end);
                break;
            }
        }
        if (number == 0 && pace != null && done > 0) {
            pace.record(done, System.nanoTime() - startedAt);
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
