package bc2cl.internal.shim;

import bc2cl.internal.bridge.Daemons;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/**
 * A program's work on a thread of ours, in its starter's scopes. Stopping it stops its kernel, and
 * the tasks that it has started.
 */
public final class Task {
    private final CountDownLatch ended = new CountDownLatch(1);
    /** Later than that, since the stages that depend on the future run in between. */
    private final CountDownLatch left = new CountDownLatch(1);
    /** Null if no task started this one, or once it has ended. */
    private Task parent;
    /** These are guarded by the task. */
    private Thread thread;
    private Runnable stopper;
    private boolean cancelled;
    /** Those that the work has started, while both are running. */
    private final Set<Task> children = new HashSet<>();

    /** Completes the future once the work has ended. */
    public <T> void start(Supplier<T> work, CompletableFuture<T> future) {
        Context context = Context.current().forTask(this);
        if (context.tasks != null) {
            context.tasks.add(this);
        }
        if (Context.current().task != null) {
            Context.current().task.adopt(this);
        }
        try {
            Daemons.WAITERS.execute(() -> run(work, context, future));
        } catch (OutOfMemoryError noThread) {
            end();
            leave(context);
            throw noThread;
        }
    }

    /** The child has not started. */
    private synchronized void adopt(Task child) {
        children.add(child);
        child.parent = this;
        child.cancelled = cancelled;
    }

    private synchronized void disown(Task child) {
        children.remove(child);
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

    private <T> void run(Supplier<T> work, Context context, CompletableFuture<T> future) {
        T result = null;
        Throwable failure = null;
        try {
            synchronized (this) {
                checkNotCancelled();
                thread = Thread.currentThread();
            }
            context.makeCurrent();
            result = work.get();
        } catch (Throwable thrown) {
            failure = thrown;
        }
        boolean wasCancelled = end();
        Thread.interrupted();
        context.forTask(null).makeCurrent();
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
            leave(context);
        }
    }

    /** Returns whether it was cancelled, in which case its children have ended too. */
    private boolean end() {
        boolean wasCancelled;
        Task[] left;
        synchronized (this) {
            thread = null;
            wasCancelled = cancelled;
            left = children.toArray(new Task[0]);
            if (!wasCancelled) {
                children.clear();
            }
        }
        for (int i = 0; wasCancelled && i < left.length; i++) {
            left[i].awaitEnd();
        }
        if (parent != null) {
            parent.disown(this);
            parent = null;
        }
        ended.countDown();
        return wasCancelled;
    }

    private void leave(Context context) {
        if (context.tasks != null) {
            context.tasks.remove(this);
        }
        left.countDown();
    }

    /** Returns whether the caller is the thread of the task, or of one that is stopped with it. */
    public boolean stop(boolean interrupts) {
        Runnable stop;
        boolean isOwnThread;
        Task[] others;
        synchronized (this) {
            cancelled = true;
            stop = stopper;
            others = children.toArray(new Task[0]);
            isOwnThread = thread == Thread.currentThread();
            if (interrupts && thread != null) {
                thread.interrupt();
            }
        }
        if (stop != null) {
            stop.run();
        }
        for (Task child : others) {
            isOwnThread |= child.stop(interrupts);
        }
        return isOwnThread;
    }
}
