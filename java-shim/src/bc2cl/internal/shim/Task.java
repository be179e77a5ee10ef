package bc2cl.internal.shim;

import bc2cl.internal.bridge.Daemons;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/**
 * A program's work on a thread of ours, in its starter's scopes. Stopping it stops its kernel, and
 * the tasks that it has led to.
 */
public final class Task {
    private final CountDownLatch ended = new CountDownLatch(1);
    /** Later than that, since the stages that depend on the future run in between. */
    private final CountDownLatch left = new CountDownLatch(1);
    private final Tasks descendants = new Tasks();
    /** These are guarded by the task. */
    private Thread thread;
    private Runnable stopper;
    private boolean cancelled;
    private boolean hasReturned;

    /** Completes the future once the work has ended. */
    public <T> void start(Supplier<T> work, CompletableFuture<T> future) {
        List<Task> ancestors = new ArrayList<>();
        for (Task starter : Context.current().lineage) {
            if (starter.adopt(this)) {
                ancestors.add(starter);
            }
        }
        Context stages = Context.current().forTask(null, ancestors);
        if (stages.tasks != null) {
            stages.tasks.add(this);
        }
        try {
            Daemons.WAITERS.execute(() -> run(work, stages, future));
        } catch (OutOfMemoryError noThread) {
            leave(stages);
            throw noThread;
        }
    }

    /** Returns false if this task can no longer be stopped. */
    private synchronized boolean adopt(Task descendant) {
        if (hasReturned && !cancelled) {
            return false;
        }
        descendants.add(descendant);
        if (cancelled) {
            descendant.stopOwnWork(false);
        }
        return true;
    }

    /** Says how to stop the execution that is about to start. Throws if it should not. */
    public synchronized void beginExecution(Runnable stop) {
        checkNotCancelled();
        stopper = stop;
    }

    /** Throws if the execution may have been stopped. */
    public synchronized void endExecution() {
        stopper = null;
        checkNotCancelled();
    }

    public void awaitEnd() {
        Daemons.await(ended);
    }

    void awaitLeaving() {
        Daemons.await(left);
    }

    private synchronized void checkNotCancelled() {
        if (cancelled) {
            throw new CancellationException("The asynchronous call was cancelled");
        }
    }

    /** The context is that for the stages which depend on the future. */
    private <T> void run(Supplier<T> work, Context stages, CompletableFuture<T> future) {
        T result = null;
        Throwable failure = null;
        try {
            synchronized (this) {
                checkNotCancelled();
                thread = Thread.currentThread();
            }
            List<Task> lineage = new ArrayList<>(stages.lineage);
            lineage.add(this);
            stages.forTask(this, lineage).makeCurrent();
            result = work.get();
        } catch (Throwable thrown) {
            failure = thrown;
        }
        boolean wasCancelled = noteReturn();
        if (wasCancelled) {
            descendants.await();
        }
        ended.countDown();
        Thread.interrupted();
        stages.makeCurrent();
        try {
            if (wasCancelled) {
                future.cancel(false);
            } else if (failure != null) {
                future.completeExceptionally(failure);
            } else {
                future.complete(result);
            }
        } finally {
            Context.NONE.makeCurrent();
            leave(stages);
        }
    }

    private synchronized boolean noteReturn() {
        thread = null;
        hasReturned = true;
        return cancelled;
    }

    private void leave(Context stages) {
        if (stages.tasks != null) {
            stages.tasks.remove(this);
        }
        stages.lineage.forEach(ancestor -> ancestor.descendants.remove(this));
        left.countDown();
    }

    /** Returns whether the caller is part of what it has stopped, and so must not wait for that. */
    public boolean stop(boolean interrupts) {
        if (stopOwnWork(interrupts)) {
            for (Task descendant : descendants.snapshot()) {
                descendant.stopOwnWork(interrupts);
            }
        }
        return Context.current().lineage.contains(this);
    }

    /** Returns false if it is too late. */
    private boolean stopOwnWork(boolean interrupts) {
        Runnable stop;
        synchronized (this) {
            if (hasReturned) {
                return false;
            }
            cancelled = true;
            stop = stopper;
            if (interrupts && thread != null) {
                thread.interrupt();
            }
        }
        if (stop != null) {
            stop.run();
        }
        return true;
    }
}
