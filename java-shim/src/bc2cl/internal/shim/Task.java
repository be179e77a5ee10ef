package bc2cl.internal.shim;

import bc2cl.internal.bridge.Daemons;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/** A program's work on a thread of ours, in its starter's scopes. Stopping it stops its kernel. */
public final class Task {
    private final CountDownLatch ended = new CountDownLatch(1);
    /** Later than that, since the stages that depend on the future run in between. */
    private final CountDownLatch left = new CountDownLatch(1);
    /** These are guarded by the task. */
    private Thread thread;
    private Runnable stopper;
    private boolean cancelled;

    /** Completes the future once the work has ended. */
    public <T> void start(Supplier<T> work, CompletableFuture<T> future) {
        Context context = Context.current().forTask(this);
        if (context.tasks != null) {
            context.tasks.add(this);
        }
        try {
            Daemons.WAITERS.execute(() -> run(work, context, future));
        } catch (OutOfMemoryError noThread) {
            leave(context);
            throw noThread;
        }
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

    private synchronized boolean end() {
        thread = null;
        ended.countDown();
        return cancelled;
    }

    private void leave(Context context) {
        if (context.tasks != null) {
            context.tasks.remove(this);
        }
        left.countDown();
    }

    /** Returns whether the caller is the task's own thread. */
    public boolean stop(boolean interrupts) {
        Runnable stop;
        boolean isOwnThread;
        synchronized (this) {
            cancelled = true;
            stop = stopper;
            isOwnThread = thread == Thread.currentThread();
            if (interrupts && thread != null) {
                thread.interrupt();
            }
        }
        if (stop != null) {
            stop.run();
        }
        return isOwnThread;
    }
}
