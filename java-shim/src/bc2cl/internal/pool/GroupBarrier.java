package bc2cl.internal.pool;

/**
 * The barrier and local memory of one group at a time. A member that has left is no longer waited
 * for, and the last to leave makes it ready for a later group.
 */
final class GroupBarrier implements Barrier {
    /** With more threads than cores, yielding is far cheaper than sleeping and being woken. */
    private static final int YIELDS = 8;

    private final PoolRun run;
    private final int size;
    private int members;
    private int waiting;
    private Object[] localArrays;
    private boolean cancelled;
    private Throwable cause;
    private volatile boolean broken;
    private volatile long group;
    /** How often the members have been let through. */
    private volatile long generation;

    GroupBarrier(PoolRun run, long group) {
        this.run = run;
        size = (int) run.range.groupSize();
        open(group);
    }

    /** Waits until the barrier is ready for this group, and returns the group's local arrays. */
    Object[] enter(long wanted) {
        await(true, wanted);
        return localArrays;
    }

    synchronized void leave(long nextGroup) {
        members--;
        if (members == 0) {
            open(nextGroup);
            notifyAll();
        } else if (waiting == members) {
            release();
        }
    }

    @Override
    public void await() {
        long next;
        synchronized (this) {
            next = generation + 1;
            waiting++;
            if (waiting == members || cancelled) {
                release();
            }
        }
        await(false, next);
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
        members = size;
        cancelled = false;
        localArrays = run.body.newLocalArrays();
        group = nextGroup;
    }

    private void release() {
        waiting = 0;
        generation++;
        notifyAll();
    }

    /** Waits until the group's number, or else the generation, has reached a target. */
    private void await(boolean forGroup, long target) {
        for (int i = 0; i < YIELDS && mustWait(forGroup, target); i++) {
            Thread.yield();
        }
        if (mustWait(forGroup, target)) {
            sleep(forGroup, target);
        }
        if (broken) {
            throw run.body.brokenBarrier("Another work-item has failed", cause);
        }
    }

    private synchronized void sleep(boolean forGroup, long target) {
        boolean interrupted = false;
        while (mustWait(forGroup, target)) {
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

    private boolean mustWait(boolean forGroup, long target) {
        return (forGroup ? group : generation) < target && !broken;
    }
}
