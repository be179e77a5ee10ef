package bc2cl.internal.pool;

import bc2cl.internal.bridge.Daemons;
import com.aparapi.Kernel;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One pass without barriers. The caller and its helpers take chunks of the range until none is
 * left. The caller waits for chunks, not for helpers, so it never depends on one being free.
 */
final class Sweep {
    /** Enough for uneven work to even out. */
    private static final int CHUNKS_PER_THREAD = 32;
    /** In work-items. Bounds what still runs after a failure. */
    private static final int LARGEST_CHUNK = 1 << 16;

    private final PoolLaunch launch;
    private final Kernel[] copies;
    private final int pass;
    /** Whether the units are groups, which have local memory, or single work-items. */
    private final boolean byGroups;
    private final long units;
    private final long chunk;
    private final AtomicLong firstUntaken = new AtomicLong();
    private final AtomicLong unfinished;
    private final AtomicInteger copiesTaken = new AtomicInteger();
    private final CountDownLatch finished = new CountDownLatch(1);

    Sweep(PoolLaunch launch, Kernel[] copies, int pass) {
        this.launch = launch;
        this.copies = copies;
        this.pass = pass;
        byGroups = launch.grid.hasGroups()
                && (!launch.survey.localArrays.isEmpty() || launch.survey.sharesLocalArrays);
        long unitSize = byGroups ? launch.grid.groupSize() : 1;
        units = launch.grid.itemCount() / unitSize;
        long share = units / (copies.length * CHUNKS_PER_THREAD);
        chunk = Math.max(1, Math.min(share, LARGEST_CHUNK / unitSize));
        unfinished = new AtomicLong(units);
    }

    void run() {
        Runnable task = this::work;
        Threads.offer(task, copies.length - 1);
        work();
        Threads.withdraw(task);
        Daemons.await(finished);
    }

    private void work() {
        long from = firstUntaken.getAndAdd(chunk);
        if (from >= units) {
            return;
        }
        long taken = Math.min(chunk, units - from);
        WorkItem outer = WorkItem.current();
        Lane lane = null;
        try {
            lane = new Lane(launch, copies[copiesTaken.getAndIncrement()], pass);
            WorkItem.makeCurrent(lane.item);
            while (from < units && !launch.hasFailed()) {
                runChunk(lane, from, Math.min(from + chunk, units));
                from = firstUntaken.getAndAdd(chunk);
                taken += Math.max(0, Math.min(chunk, units - from));
            }
        } catch (Throwable e) {
            launch.fail(lane != null ? lane.item : new WorkItem(launch, pass), e);
        } finally {
            WorkItem.makeCurrent(outer);
            taken += Math.max(0, units - firstUntaken.getAndSet(units)); // left after a failure
            if (unfinished.addAndGet(-taken) == 0) {
                finished.countDown();
            }
        }
    }

    private void runChunk(Lane lane, long from, long to) throws Throwable {
        if (byGroups) {
            lane.runGroups(from, to);
        } else {
            lane.runItems(from, to);
        }
    }
}
