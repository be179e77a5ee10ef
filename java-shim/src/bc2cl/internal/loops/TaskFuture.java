package bc2cl.internal.loops;

import bc2cl.internal.pool.WorkItem;
import bc2cl.internal.shim.Task;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A future that is not done, even by a cancel, while its task may still change any data. */
public final class TaskFuture<T> extends CompletableFuture<T> {
    private final Task task = new Task();

    private TaskFuture() {
    }

    public static <T> CompletableFuture<T> start(Supplier<T> work) {
        TaskFuture<T> future = new TaskFuture<>();
        future.task.start(work, future);
        return future;
    }

    /** A work-item may be one of the task's own, and must not wait for itself. */
    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        if (!task.stop(mayInterruptIfRunning) && WorkItem.current() == null) {
            task.awaitEnd();
        }
        return super.cancel(mayInterruptIfRunning);
    }
}
