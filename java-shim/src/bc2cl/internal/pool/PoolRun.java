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
    static final int CORES = Runtime.getRuntime().availableProcessors();

    /** With fewer, timing a first work-item alone would leave the other cores idle for long. */
    private static final int FEWEST_TO_TRY_ALONE = 32;
    /** A group with barriers needs as many threads; no device offers more than this. */
    private static final int LARGEST_TEAM = 8192;

    final PoolBody body;
    final NdRange range;
    /** The work-items from the first up to but not including the other are to run. */
    final long firstItem;
    long endItem;
    /** The work-items with one id in the last dimension. */
    final long layerSize;
    /** Of those, the ones that are to run; or null for all. */
    private final ItemSet items;
    /** The threads that are running work-items. */
    final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    /** The groups that have any of those items; null for all, or if groups do not matter. */
    private final long[] groups;
    private final int threadCount;
    /** 0 if no work-item waits for another. */
    private final int teamCount;
    private final AtomicReference<RuntimeException> failure = new AtomicReference<>();
    private boolean hasUsedHelpers;
    private long limitNanos = Long.MAX_VALUE;

    /**
     * Prepares to run on all cores, or if {@code sequential} in order on the calling thread. The
     * ids of the last dimension from {@code first} up to {@code end} run, which for a body that
     * uses its group must be all.
     */
    public PoolRun(PoolBody body, NdRange range, int first, int end, ItemSet items,
            boolean sequential) {
        this.body = body;
        this.range = range;
        this.items = items;
        layerSize = range.itemCount() / range.depth();
        firstItem = first * layerSize;
        endItem = end * layerSize;
        boolean hasTeams = !sequential && body.mayReachBarrier() && range.hasGroups()
                && range.groupSize() > 1;
        groups = items != null && (hasTeams || runsByGroups()) ? items.groups() : null;
        if (hasTeams) {
            teamCount = countTeams();
            threadCount = teamCount * (int) range.groupSize();
        } else {
            teamCount = 0;
            threadCount = sequential || body.needsOneThread() ? 1
                    : (int) Math.min(CORES,
                            items != null ? items.size() : endItem - firstItem);
        }
        body.prepare(threadCount, teamCount > 0);
    }

    /** Whether a function's call is best started by {@link #runWhileBrief}. */
    public static boolean isBrief(Class<?> subject, NdRange range) {
        Pace pace = Pace.of(subject);
        return pace.warmUpLeft() > 0 || pace.isBrief(range.itemCount());
    }

    /** Waits for calls on devices that use the body's atomics. Returns the lock, or null. */
    public AtomicsLock lockAtomics() {
        AtomicsLock lock = NearbyObjects.lockForAtomics(body);
        if (lock != null) {
            lock.acquire(this::hasFailed);
        }
        return lock;
    }

    /**
     * Runs a function's work-items on the calling thread until the rest is worth other threads, and
     * then up to the next layer: see {@link #end}. Throws as {@link #runPass} does, but cannot be
     * cancelled.
     */
    public void runWhileBrief() {
        Pace pace = Pace.of(body.subject());
        if (endItem >= FEWEST_TO_TRY_ALONE || pace.isBrief(endItem)) {
            SoloPass solo = new SoloPass(this, 0, pace, pace.warmUpLeft());
            solo.runWorker(0);
            finishLayer(0, solo.next(), pace);
        } else {
            newChunks(0, firstItem, pace).run();
        }
        throwAnyFailure();
    }

    /**
     * Runs every work-item once. Returns or throws only when no thread is running any more.
     *
     * @throws WorkItemFault for the first work-item that threw
     */
    public void runPass(int pass) {
        body.beforePass();
        if (teamCount == 0) {
            runWithoutBarriers(pass);
        } else {
            Team.runAll(this, teamCount, pass);
        }
        throwAnyFailure();
    }

    /** Lets a function's one pass end after about this long, with some layer: see {@link #end}. */
    public void limitTime(long nanos) {
        limitNanos = nanos;
    }

    /** The first id of the last dimension that is not to run, or that has not. */
    public int end() {
        return (int) (endItem / layerSize);
    }

    /** Whether any pass has asked other threads to help. */
    public boolean hasUsedHelpers() {
        return hasUsedHelpers;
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

    private void throwAnyFailure() {
        if (hasFailed()) {
            throw failure.get();
        }
    }

    private void runWithoutBarriers(int pass) {
        Pace pace = body.isFunction() && items == null ? Pace.of(body.subject()) : null;
        long next = firstItem;
        boolean isBrief = pace != null && pace.isBrief(endItem - firstItem);
        if (isBrief || pace != null && pace.takeTrialAlone(endItem - firstItem)) {
            SoloPass solo = new SoloPass(this, pass, pace, isBrief ? 0 : Pace.SOLO_NANOS);
            solo.runWatchedWorker(0);
            next = solo.next();
        }
        if (next == endItem || hasFailed()) {
            return;
        }
        if (limitNanos == Long.MAX_VALUE) {
            newChunks(pass, next, pace).run();
        } else {
            finishLayer(pass, newChunks(pass, next, pace).runFor(limitNanos), pace);
        }
    }

    /** Ends the run with the layer in which a pass has stopped, before the given work-item. */
    private void finishLayer(int pass, long next, Pace pace) {
        if (next < endItem) {
            endItem = (next + layerSize - 1) / layerSize * layerSize;
        }
        if (next < endItem && !hasFailed()) {
            newChunks(pass, next, pace).run();
        }
    }

    private ChunkedPass newChunks(int pass, long first, Pace pace) {
        hasUsedHelpers |= threadCount > 1;
        return new ChunkedPass(this, threadCount, pass, first, pace);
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
        long enough = (CORES + range.groupSize() - 1) / range.groupSize();
        return body.needsOneGroupAtATime() ? 1 : (int) Math.min(groupCount(), enough);
    }
}
