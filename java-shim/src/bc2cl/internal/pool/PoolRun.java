package bc2cl.internal.pool;

import bc2cl.internal.builtins.AtomicsLock;
import bc2cl.internal.classes.Initialisers;
import bc2cl.internal.range.ItemSet;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.range.WorkItemFault;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/** One call in Java: how its threads share the range, and the first failure among them. */
public final class PoolRun {
    /** A group with barriers needs as many threads; no device offers more than this. */
    private static final int LARGEST_TEAM = 8192;

    final PoolBody body;
    final NdRange range;
    /** The work-items that are to run, or null for all. */
    private final ItemSet items;
    /** The threads that are running work-items. */
    final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    /** The groups that have any of those items; null for all, or if groups do not matter. */
    private final long[] groups;
    private final int threadCount;
    /** 0 if no work-item waits for another. */
    private final int teamCount;
    private final AtomicReference<RuntimeException> failure = new AtomicReference<>();

    /** Prepares to run on all cores, or if {@code sequential} in order on the calling thread. */
    public PoolRun(PoolBody body, NdRange range, ItemSet items, boolean sequential) {
        this.body = body;
        this.range = range;
        this.items = items;
        boolean hasTeams = !sequential && body.mayReachBarrier() && range.hasGroups()
                && range.groupSize() > 1;
        groups = items != null && (hasTeams || runsByGroups()) ? items.groups() : null;
        if (hasTeams) {
            teamCount = countTeams();
            threadCount = teamCount * (int) range.groupSize();
        } else {
            teamCount = 0;
            threadCount = sequential || body.needsOneThread() ? 1
                    : (int) Math.min(PoolThreads.CORES,
                            items != null ? items.size() : range.itemCount());
        }
        body.prepare(threadCount, teamCount > 0);
    }

    /** Waits for calls on devices that use the body's atomics. Returns the action that unlocks. */
    public Runnable lockAtomics() {
        AtomicsLock lock = NearbyObjects.lockForAtomics(body.root());
        if (lock == null) {
            return () -> { };
        }
        lock.acquire(this::hasFailed);
        return lock::release;
    }

    /**
     * Runs every work-item once. Returns or throws only when no thread is running any more.
     *
     * @throws WorkItemFault for the first work-item that threw
     */
    public void runPass(int pass) {
        body.beforePass();
        if (teamCount == 0) {
            new ChunkedPass(this, threadCount, pass).run();
        } else {
            Team.runAll(this, teamCount, pass);
        }
        if (hasFailed()) {
            throw failure.get();
        }
    }

    /** Ends the run once the threads have finished their current chunks. Any thread may call. */
    public void stop() {
        fail(new CancellationException());
    }

    /** The threads that are running work-items just now. Any thread may call. */
    public Set<Thread> threads() {
        return new HashSet<>(threads);
    }

    /** Without teams: whether each thread runs whole groups, for the sake of their local arrays. */
    boolean runsByGroups() {
        return range.hasGroups() && body.hasLocalArrays();
    }

    /** Of the groups that are to run. */
    long groupCount() {
        return groups != null ? groups.length : range.itemCount() / range.groupSize();
    }

    /** Runs a member of the group at a position among those, unless it is left out. */
    void runMember(PoolBody.Worker worker, WorkItem item, long position, long member)
            throws Throwable {
        long number = range.itemOf(groups != null ? groups[(int) position] : position, member);
        if (items == null || items.contains(number)) {
            item.runItems(worker, number, number + 1);
        }
    }

    /** Runs the work-items from one number up to another, but for those that are left out. */
    void runItems(PoolBody.Worker worker, WorkItem item, long from, long to) throws Throwable {
        if (items == null) {
            item.runItems(worker, from, to);
            return;
        }
        for (long first = items.next(from, to); first < to;) {
            long end = items.nextAbsent(first, to);
            item.runItems(worker, first, end);
            first = items.next(end, to);
        }
    }

    boolean hasFailed() {
        return failure.get() != null;
    }

    /** Records the exception for the caller, unless another came first. Returns its argument. */
    RuntimeException fail(RuntimeException exception) {
        failure.compareAndSet(null, exception);
        return exception;
    }

    /** Records that a work-item threw, unless another failure came first. */
    void fail(WorkItem item, Throwable thrown) {
        if (!hasFailed()) {
            int[] globalId = {item.globalId(0), item.globalId(1), item.globalId(2)};
            fail(new WorkItemFault(causeOf(thrown), globalId, item.pass()));
        }
    }

    /** Never throws: unless a failure is recorded, the other threads wait at their barrier. */
    private Throwable causeOf(Throwable thrown) {
        try {
            return Initialisers.firstFailure(thrown, body.subject().getClassLoader());
        } catch (RuntimeException | Error thrownByProgram) {
            return thrown;
        }
    }

    private int countTeams() {
        if (range.groupSize() > LARGEST_TEAM) {
            throw new IllegalArgumentException("In Java, a group of a kernel with barriers has at"
                    + " most " + LARGEST_TEAM + " work-items; the range is " + range);
        }
        long enough = (PoolThreads.CORES + range.groupSize() - 1) / range.groupSize();
        return body.needsOneGroupAtATime() ? 1 : (int) Math.min(groupCount(), enough);
    }
}
