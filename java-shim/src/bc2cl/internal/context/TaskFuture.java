package bc2cl.internal.context;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A future that is not done, even by a cancel, while a kernel of its task may still write. */
public final class TaskFuture<T> extends CompletableFuture<T> {
    private final Task task = new Task(this, () -> super.cancel(false));

    private TaskFuture() {
    }

    public static <T> CompletableFuture<T> start(Supplier<T> work) {
        TaskFuture<T> future = new TaskFuture<>();
        future.task.start(work, future);
        return future;
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        task.cancel(mayInterruptIfRunning);
        return isCancelled();
    }
}
