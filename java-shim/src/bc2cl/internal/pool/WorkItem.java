package bc2cl.internal.pool;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.exception.AparapiBrokenBarrierException;
import com.aparapi.internal.kernel.IKernelBarrier;
import java.util.Arrays;
import java.util.concurrent.ForkJoinPool;

/**
 * The work-item that one thread is running. Only the global ids are stored, so that moving on is
 * one store; the others are worked out for the kernels that ask.
 */
public final class WorkItem {
    private static final ThreadLocal<WorkItem> CURRENT = new ThreadLocal<>();

    private final PoolLaunch launch;
    private final Grid grid;
    private final int pass;
    private int x;
    private int y;
    private int z;
    private IKernelBarrier barrier;

    WorkItem(PoolLaunch launch, int pass) {
        this.launch = launch;
        this.pass = pass;
        grid = launch.grid;
    }

    /** The work-item of this thread, or null. */
    public static WorkItem current() {
        return CURRENT.get();
    }

    /** Waits at a barrier, unless it is null. */
    public static void await(IKernelBarrier barrier) {
        try {
            if (barrier != null) {
                ForkJoinPool.managedBlock(barrier);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AparapiBrokenBarrierException("Interrupted at a barrier", e);
        }
    }

    /** Puts a place in an execution into words. */
    public static String describe(int[] globalIds, int[] localIds, int[] groupIds, int pass) {
        return "global id " + Arrays.toString(globalIds) + ", local id " + Arrays.toString(localIds)
                + ", group " + Arrays.toString(groupIds) + ", pass " + pass;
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
        return grid.globalSize(dimension);
    }

    public int localSize(int dimension) {
        requireGroups();
        return grid.localSize(dimension);
    }

    public int groupCount(int dimension) {
        return globalSize(dimension) / localSize(dimension);
    }

    public int pass() {
        return pass;
    }

    public Range range() {
        return grid.range();
    }

    /** The kernel that the program executed. */
    public Kernel origin() {
        return launch.kernel;
    }

    /** Where the group meets. */
    public IKernelBarrier barrier() {
        requireGroups();
        return barrier != null ? barrier : new LoneBarrier(launch);
    }

    /** Changes the id of dimension 0. */
    public void moveInRow(int id) {
        x = id;
    }

    void moveToRow(int row, int plane) {
        y = row;
        z = plane;
    }

    /** Moves to a member of a group. Both are counted with dimension 0 running fastest. */
    void moveToMember(long group, long member) {
        long groupsLeft = group / grid.groupCount(0);
        long membersLeft = member / grid.localSize(0);
        x = idOf(0, group, member);
        y = idOf(1, groupsLeft, membersLeft);
        z = idOf(2, groupsLeft / grid.groupCount(1), membersLeft / grid.localSize(1));
    }

    void setBarrier(IKernelBarrier barrier) {
        this.barrier = barrier;
    }

    private int idOf(int dimension, long group, long member) {
        int size = grid.localSize(dimension);
        return (int) (group % grid.groupCount(dimension) * size + member % size);
    }

    private void requireGroups() {
        if (!grid.hasGroups()) {
            throw launch.fail(grid.lackOfGroups());
        }
    }
}
