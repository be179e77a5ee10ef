package bc2cl.internal.pool;

import com.aparapi.exception.AparapiBrokenBarrierException;
import com.aparapi.internal.kernel.IKernelBarrier;

/**
 * The barrier and local memory of one group at a time. A member that has left is no longer waited
 * for, and the last to leave makes the room ready for a later group.
 */
final class Room implements IKernelBarrier {
    /** With more threads than cores, giving way is far cheaper than sleeping and being woken. */
    private static final int YIELDS = 8;

    private final PoolLaunch launch;
    private final int size;
    private int present;
    private int waiting;
    private Object[] localArrays;
    private boolean cancelled;
    private Throwable cause;
    private volatile boolean broken;
    private volatile long group;
    private volatile long meetings;

    Room(PoolLaunch launch, long group) {
        this.launch = launch;
        size = (int) launch.grid.groupSize();
        open(group);
    }

    /** Waits until it is this group's turn, and returns its local arrays. */
    Object[] enter(long wanted) {
        await(true, wanted);
        return localArrays;
    }

    synchronized void leave(long nextGroup) {
        present--;
        if (present == 0) {
            open(nextGroup);
            notifyAll();
        } else if (waiting == present) {
            release();
        }
    }

    @Override
    public boolean isReleasable() {
        return false;
    }

    @Override
    public boolean block() {
        long meeting;
        synchronized (this) {
            meeting = meetings + 1;
            waiting++;
            if (waiting == present || cancelled) {
                release();
            }
        }
        await(false, meeting);
        return true;
    }

    @Override
    public synchronized void cancelBarrier() {
        cancelled = true;
        release();
    }

    @Override
    public synchronized void breakBarrier(Throwable reason) {
        if (!broken) {
            cause = reason;
            broken = true;
            notifyAll();
        }
    }

    private void open(long nextGroup) {
        present = size;
        cancelled = false;
        localArrays = launch.newLocalArrays();
        group = nextGroup;
    }

    private void release() {
        waiting = 0;
        meetings++;
        notifyAll();
    }

    /** Waits until the number of the group, or else that of the meetings, has reached a target. */
    private void await(boolean forGroup, long target) {
        for (int turn = 0; turn < YIELDS && isShort(forGroup, target); turn++) {
            Thread.yield();
        }
        if (isShort(forGroup, target)) {
            sleep(forGroup, target);
        }
        if (broken) {
            throw new AparapiBrokenBarrierException("Another work-item has failed", cause);
        }
    }

    private synchronized void sleep(boolean forGroup, long target) {
        boolean interrupted = false;
        while (isShort(forGroup, target)) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean isShort(boolean forGroup, long target) {
        return (forGroup ? group : meetings) < target && !broken;
    }
}
