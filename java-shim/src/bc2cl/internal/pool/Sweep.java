package bc2cl.internal.pool;

import bc2cl.internal.bridge.PageFaults;
import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One pass without barriers. The caller and its helpers take chunks of the range until none is
 * left. The caller only waits for those that have begun, so it never depends on one being free.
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
    private final Seat[] seats;
    private final AtomicInteger seatsTaken = new AtomicInteger();

    /**
     * A thread holds its monitor while it works. Unlike a latch, that is given up even if an error
     * strikes in the middle of our own code.
     */
    private static final class Seat {
        boolean hasWorkLeft;
    }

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
        seats = new Seat[copies.length];
        Arrays.setAll(seats, number -> new Seat());
    }

    void run() {
        if (seats.length == 1) {
            work();
            return;
        }
        Admission admission = new Admission(launch.kernel);
        Runnable task = () -> {
            if (admission.await(() -> firstUntaken.get() < units)) {
                work();
            }
        };
        try {
            Threads.offer(task, seats.length - 1);
            admission.begin();
            long startedAt = System.nanoTime();
            work();
            admission.end(seatsTaken.get(), System.nanoTime() - startedAt);
        } finally {
            firstUntaken.set(units);
            Threads.withdraw(task);
            for (Seat seat : seats) {
                awaitLeaving(seat);
            }
        }
    }

    private void awaitLeaving(Seat seat) {
        synchronized (seat) {
            if (seat.hasWorkLeft) {
                launch.fail(new WorkItem(launch, pass),
                        new InternalError("A thread of the pool ended in the middle of its work"));
            }
        }
    }

    private void work() {
        int number = seatsTaken.getAndIncrement();
        synchronized (seats[number]) {
            seats[number].hasWorkLeft = true;
            long from = firstUntaken.getAndAdd(chunk);
            if (from < units) {
                runLane(copies[number], from);
            }
            seats[number].hasWorkLeft = false;
        }
    }

    private void runLane(Kernel copy, long first) {
        WorkItem outer = WorkItem.current();
        Lane lane = null;
        try {
            launch.threads.add(Thread.currentThread());
            lane = new Lane(launch, copy, pass);
            WorkItem.makeCurrent(lane.item);
            runChunks(lane, first);
        } catch (Throwable e) {
            launch.fail(lane != null ? lane.item : new WorkItem(launch, pass), e);
        } finally {
            WorkItem.makeCurrent(outer);
            launch.threads.remove(Thread.currentThread());
        }
    }

    private void runChunks(Lane lane, long first) throws Throwable {
        try {
            for (long from = first; from < units && !launch.hasFailed();
                    from = firstUntaken.getAndAdd(chunk)) {
                if (byGroups) {
                    lane.runGroups(from, Math.min(from + chunk, units));
                } else {
                    lane.runItems(from, Math.min(from + chunk, units));
                }
            }
        } finally {
            lane.finish();
            PageFaults.throwPending();
        }
    }
}
