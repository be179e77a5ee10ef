package bc2cl.internal.context;

import bc2cl.internal.pool.WorkItem;
import bc2cl.internal.support.Daemons;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * A program's work on a thread of ours, in its starter's scopes.
 *
 * <p>A cancel waits for kernels, but never for the work's own Java code, which may want a lock that
 * the caller holds. So the cancelling thread does what the work would have done as it ended: it
 * fetches the results from the work's scopes, and completes the futures.
 */
final class Task {
    // These three include those of the tasks that this one has led to, and of their stages.
    final TaskSet descendants = new TaskSet();
    final Set<CancellableCall> kernels = ConcurrentHashMap.newKeySet();
    /** Each fetches an open scope's results, and takes its arrays off the device. */
    final Set<Runnable> scopes = ConcurrentHashMap.newKeySet();

    /** The context of the stages that depend on the future. */
    private final Context stages;
    private final CompletableFuture<?> future;
    private final Runnable cancelFuture;
    /** Released after the future's dependent stages have run, or a cancel has reached them. */
    private final CountDownLatch settled = new CountDownLatch(1);
    /** The work has to return, and the future has to be completed. */
    private final AtomicInteger stepsLeft = new AtomicInteger(2);
    /** Changes to these are guarded by the task. */
    private Thread thread;
    private volatile boolean cancelled;
    private volatile boolean hasReturned;

    /** {@code cancelFuture} only marks the future as cancelled, which runs its dependent stages. */
    public Task(CompletableFuture<?> future, Runnable cancelFuture) {
        this.future = future;
        this.cancelFuture = cancelFuture;
        stages = Context.current().with(Context.current().enclosingTasks.cancellablePart());
    }

    /** Hands the work's outcome to the future, unless the task is cancelled first. */
    public <T> void start(Supplier<T> work, CompletableFuture<T> outcome) {
        if (stages.startedTasks != null) {
            stages.startedTasks.add(this);
        }
        stages.enclosingTasks.addDescendant(this);
        if (stages.enclosingTasks.isCancelled()) {
            cancel(false);
            finishStep();
            return;
        }
        try {
            Daemons.WAITERS.execute(() -> run(work, outcome));
        } catch (OutOfMemoryError noThread) {
            settle();
            finishStep();
            throw noThread;
        }
    }

    private <T> void run(Supplier<T> work, CompletableFuture<T> outcome) {
        T result = null;
        Throwable failure = null;
        try {
            if (noteStart()) {
                stages.with(stages.enclosingTasks.plus(this)).makeCurrent();
                result = work.get();
            }
        } catch (Throwable thrown) {
            failure = thrown;
        }
        boolean isWanted = noteReturn();
        Thread.interrupted();
        stages.makeCurrent();
        try {
            if (isWanted && failure != null) {
                outcome.completeExceptionally(failure);
            } else if (isWanted) {
                outcome.complete(result);
            }
        } finally {
            Context.NONE.makeCurrent();
            if (isWanted) {
                settle();
            }
            finishStep();
        }
    }

    /** Returns false if the task has been cancelled. */
    private synchronized boolean noteStart() {
        thread = Thread.currentThread();
        return !cancelled;
    }

    /** Likewise. */
    private synchronized boolean noteReturn() {
        thread = null;
        hasReturned = true;
        return !cancelled;
    }

    private synchronized void settle() {
        if (settled.getCount() > 0) {
            settled.countDown();
            finishStep();
        }
    }

    private void finishStep() {
        if (stepsLeft.decrementAndGet() == 0) {
            if (stages.startedTasks != null) {
                stages.startedTasks.remove(this);
            }
            stages.enclosingTasks.removeDescendant(this);
        }
    }

    boolean isCancelled() {
        return cancelled;
    }

    synchronized boolean isCancellable() {
        return cancelled || !hasReturned;
    }

    /** The future is done when this returns. */
    public void cancel(boolean interrupts) {
        if (!markCancelled(interrupts)) {
            while (!future.isDone()) { // its own thread is about to complete it
                Thread.yield();
            }
            return;
        }
        List<Task> reached = new ArrayList<>(descendants.snapshot());
        reached.forEach(descendant -> descendant.markCancelled(interrupts));
        kernels.forEach(CancellableCall::stop);
        // A work-item may be one of the task's own, and must not wait for itself.
        if (WorkItem.current() == null && awaitKernels()) {
            scopes.forEach(Runnable::run);
        }
        reached.add(this);
        reached.forEach(Task::concludeCancel);
    }

    /** Returns false if it is too late. */
    private synchronized boolean markCancelled(boolean interrupts) {
        cancelled = isCancellable();
        if (interrupts && thread != null) {
            thread.interrupt();
        }
        return cancelled;
    }

    private void concludeCancel() {
        Context own = Context.current();
        stages.makeCurrent();
        try {
            if (cancelled) {
                cancelFuture.run();
            }
        } finally {
            own.makeCurrent();
            settle();
        }
    }

    /** Returns false if a kernel is left that cannot end before the caller has gone on. */
    private boolean awaitKernels() {
        return CancellableCall.awaitAll(new ArrayList<>(kernels));
    }

    /** Waits for the work and its dependent stages; after a cancel, only for their kernels. */
    void await() {
        Daemons.await(settled);
        if (cancelled) {
            awaitKernels();
        }
    }
}
