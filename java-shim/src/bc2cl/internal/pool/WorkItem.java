package bc2cl.internal.pool;

import bc2cl.internal.range.NdRange;

/**
 * The work-item that one thread is running. Only the global ids are stored, so that moving on is
 * one store; the others are worked out for the kernels that ask. The thread makes it itself, so
 * that the ids of two threads do not share a cache line.
 */
public final class WorkItem {
    private static final ThreadLocal<WorkItem> CURRENT = new ThreadLocal<>();

    private final PoolRun run;
    private final NdRange range;
    private final int pass;
    private int x;
    private int y;
    private int z;
    private Barrier barrier;

    WorkItem(PoolRun run, int pass) {
        this.run = run;
        this.pass = pass;
        range = run.range;
    }

    /** The work-item of this thread, or null. */
    public static WorkItem current() {
        return CURRENT.get();
    }

    /** Sets the work-item of this thread, and returns the one before. */
    static WorkItem makeCurrent(WorkItem item) {
        WorkItem outer = CURRENT.get();
        CURRENT.set(item);
        return outer;
    }

    public int globalId(int dimension) {
        if (dimension == 0) {
            return x;
        }
        return dimension == 1 ? y : dimension == 2 ? z : 0;
    }

    public int localId(int dimension) {
        return globalId(dimension) % localSize(dimension);
    }

    public int groupId(int dimension) {
        return globalId(dimension) / localSize(dimension);
    }

    public int globalSize(int dimension) {
        return range.globalSize(dimension);
    }

    public int localSize(int dimension) {
        requireGroups();
        return range.localSize(dimension);
    }

    public int groupCount(int dimension) {
        return globalSize(dimension) / localSize(dimension);
    }

    public int pass() {
        return pass;
    }

    public NdRange range() {
        return range;
    }

    /** The barrier of the work-item's group. */
    public Barrier barrier() {
        requireGroups();
        return barrier != null ? barrier : new SequentialBarrier(run);
    }

    /** Changes the id of dimension 0. */
    public void moveInRow(int id) {
        x = id;
    }

    /** Runs the work-items from one index up to another, counted with dimension 0 fastest. */
    void runItems(PoolBody.Worker worker, long from, long to) throws Throwable {
        int width = range.globalSize(0);
        int height = range.globalSize(1);
        for (long next = from; next < to;) {
            long row = next / width;
            int first = (int) (next % width);
            int count = (int) Math.min(width - first, to - next);
            y = (int) (row % height);
            z = (int) (row / height);
            worker.runRow(first, first + count);
            next += count;
        }
    }

    /** The barrier is null if the members of the group run one after another. */
    void enterGroup(PoolBody.Worker worker, Object[] localArrays, Barrier groupBarrier) {
        barrier = worker.enterGroup(localArrays, groupBarrier);
    }

    private void requireGroups() {
        if (!range.hasGroups()) {
            throw run.fail(range.lackOfGroups());
        }
    }
}
