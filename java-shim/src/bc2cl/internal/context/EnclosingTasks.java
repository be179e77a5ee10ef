package bc2cl.internal.context;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * The tasks that have led to a thread's work, and whose cancelling reaches it. Immutable.
 *
 * <p>The work registers a kernel or a task with each of them before it looks for a cancel, and a
 * cancel is marked before it looks at what is registered. So one of the two always sees the other.
 */
public final class EnclosingTasks {
    static final EnclosingTasks NONE = new EnclosingTasks(Collections.emptyList());

    private final List<Task> tasks;

    private EnclosingTasks(List<Task> tasks) {
        this.tasks = tasks;
    }

    EnclosingTasks plus(Task task) {
        List<Task> longer = new ArrayList<>(tasks);
        longer.add(task);
        return new EnclosingTasks(longer);
    }

    /** Without this, a chain of tasks that each start the next would keep all earlier ones. */
    EnclosingTasks cancellablePart() {
        List<Task> part = new ArrayList<>(tasks);
        part.removeIf(task -> !task.isCancellable());
        return new EnclosingTasks(part);
    }

    /** True in a program's own thread. */
    public boolean isEmpty() {
        return tasks.isEmpty();
    }

    public boolean isCancelled() {
        for (Task task : tasks) {
            if (task.isCancelled()) {
                return true;
            }
        }
        return false;
    }

    /** Runs an execution where a cancel can stop it. Throws after a cancel, before or instead. */
    public void run(CancellableCall kernel, Runnable execution) {
        try {
            tasks.forEach(task -> task.kernels.add(kernel));
            checkNotCancelled();
            execution.run();
        } finally {
            kernel.end();
            tasks.forEach(task -> task.kernels.remove(kernel));
            checkNotCancelled();
        }
    }

    private void checkNotCancelled() {
        if (isCancelled()) {
            throw new CancellationException("The asynchronous call was cancelled");
        }
    }

    /** Has a cancel call this, to fetch a scope's results and take its arrays off the device. */
    public void addScope(Runnable release) {
        tasks.forEach(task -> task.scopes.add(release));
    }

    public void removeScope(Runnable release) {
        tasks.forEach(task -> task.scopes.remove(release));
    }

    void addDescendant(Task descendant) {
        tasks.forEach(task -> task.descendants.add(descendant));
    }

    void removeDescendant(Task descendant) {
        tasks.forEach(task -> task.descendants.remove(descendant));
    }
}
