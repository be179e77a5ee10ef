package bc2cl.internal.pool;

/**
 * The barrier and local memory of one group at a time. A member that has left is no longer waited
 * for, and the last to leave makes it ready for a later group.
 */
final class GroupBarrier implements Barrier {
    /** With more threads than cores, giving way is far cheaper than sleeping and being woken. */
    private static final int YIELDS = 8;

    private final PoolRun run;
    private final int size;
    private int present;
    private int waiting;
    private Object[] localArrays;
    private boolean cancelled;
    private Throwable cause;
    private volatile boolean broken;
    private volatile long group;
    private volatile long meetings;

    GroupBarrier(PoolRun run, long group) {
        this.run = run;
        size = (int) run.range.groupSize();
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
    public void await() {
        long meeting;
        synchronized (this) {
            meeting = meetings + 1;
            waiting++;
            if (waiting == present || cancelled) {
                release();
            }
        }
        await(false, meeting);
    }

    @Override
    public synchronized void cancel() {
        cancelled = true;
        release();
    }

    @Override
    public synchronized void breakFor(Throwable reason) {
        if (!broken) {
            cause = reason;
            broken = true;
            notifyAll();
        }
    }

    private void open(long nextGroup) {
        present = size;
        cancelled = false;
        localArrays = run.body.newLocalArrays();
        group = nextGroup;
    }

    private void release() {
        waiting = 0;
        meetings++;
        notifyAll();
    }

    /** Waits until the number of the group, or else that of the meetings, has reached a target. */
    private void await(boolean forGroup, long target) {
        for (int i = 0; i < YIELDS && isShort(forGroup, target); i++) {
            Thread.yield();
        }
        if (isShort(forGroup, target)) {
            sleep(forGroup, target);
        }
        if (broken) {
            throw run.body.brokenBarrier("Another work-item has failed", cause);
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
