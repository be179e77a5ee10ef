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
 * The work of one {@code Parallel.async}, run on a daemon thread in the scopes of its caller.
 *
 * <p>A cancel waits for the work's kernel calls, but never for its other code, which may need a
 * lock that the cancelling thread holds. So that thread does what the work would have done as it
 * ended: it fetches the results from the work's scopes, and completes the futures.
 */
final class Task {
    // These three sets also cover the tasks that this one has started, and their dependent stages.
    final TaskSet descendants = new TaskSet();
    final Set<CancellableCall> calls = ConcurrentHashMap.newKeySet();
    /** Each fetches an open scope's results, and takes its arrays off the device. */
    final Set<Runnable> scopes = ConcurrentHashMap.newKeySet();

    /** The context of the stages that depend on the future. */
    private final Context stages;
    private final CompletableFuture<?> future;
    private final Runnable cancelFuture;
    /** Released after the future's dependent stages have run, or a cancel has reached them. */
    private final CountDownLatch settled = new CountDownLatch(1);
    /** Counts down as the work returns and as the future is completed. At 0 the task is done. */
    private final AtomicInteger stepsLeft = new AtomicInteger(2);
    /** Null unless the work is running. This and the two flags change under the task's lock. */
    private Thread thread;
    private volatile boolean cancelled;
    private volatile boolean hasReturned;

    /** {@code cancelFuture} only marks the future as cancelled, which runs its dependent stages. */
    Task(CompletableFuture<?> future, Runnable cancelFuture) {
        this.future = future;
        this.cancelFuture = cancelFuture;
        stages = Context.current().with(Context.current().enclosingTasks.cancellablePart());
    }

    /** Hands the work's outcome to the future, unless the task is cancelled first. */
    <T> void start(Supplier<T> work, CompletableFuture<T> outcome) {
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
        boolean completesFuture = noteReturn();
        Thread.interrupted();
        stages.makeCurrent();
        try {
            if (completesFuture && failure != null) {
                outcome.completeExceptionally(failure);
            } else if (completesFuture) {
                outcome.complete(result);
            }
        } finally {
            Context.NONE.makeCurrent();
            if (completesFuture) {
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

    /** Returns false if the task has been cancelled. */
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
    void cancel(boolean interrupts) {
        if (!markCancelled(interrupts)) {
            while (!future.isDone()) { // its own thread is about to complete it
                Thread.yield();
            }
            return;
        }
        List<Task> reached = new ArrayList<>(descendants.snapshot());
        reached.forEach(descendant -> descendant.markCancelled(interrupts));
        calls.forEach(CancellableCall::stop);
        // A work-item may be one of the task's own, and must not wait for itself.
        if (WorkItem.current() == null && awaitCalls()) {
            scopes.forEach(Runnable::run);
        }
        reached.add(this);
        reached.forEach(Task::concludeCancel);
    }

    /** Returns false if the work has returned already, so that it is too late to cancel. */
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

    /** Returns false if a call is left that is blocked by this thread. */
    private boolean awaitCalls() {
        return CancellableCall.awaitAll(new ArrayList<>(calls));
    }

    /** Waits for the work and its dependent stages; after a cancel, only for their kernels. */
    void await() {
        Daemons.await(settled);
        if (cancelled) {
            awaitCalls();
        }
    }
}
