package bc2cl.internal.context;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * The tasks that have led to a thread's work, so that cancelling any of them stops it. Immutable.
 *
 * <p>The work registers a call or a task with each of them before it checks for a cancel, and a
 * cancel sets its flag before it reads what is registered. So one of the two always sees the other.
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

    /** Drops finished tasks, or a chain of tasks that each start the next would retain them all. */
    EnclosingTasks cancellablePart() {
        List<Task> part = new ArrayList<>(tasks);
        part.removeIf(task -> !task.isCancellable());
        return new EnclosingTasks(part);
    }

    /** True in a program's own thread. */
    public boolean isEmpty() {
        return tasks.isEmpty();
    }

    boolean isCancelled() {
        for (Task task : tasks) {
            if (task.isCancelled()) {
                return true;
            }
        }
        return false;
    }

    /** Runs a call so that a cancel can stop it. Throws if a task is cancelled before it ends. */
    public void run(CancellableCall call, Runnable execution) {
        try {
            tasks.forEach(task -> task.calls.add(call));
            checkNotCancelled();
            execution.run();
        } finally {
            call.end();
            tasks.forEach(task -> task.calls.remove(call));
            checkNotCancelled();
        }
    }

    private void checkNotCancelled() {
        if (isCancelled()) {
            throw new CancellationException("The asynchronous call was cancelled");
        }
    }

    /** Registers what a cancel runs to fetch a scope's results and free its device buffers. */
    void addScope(Runnable release) {
        tasks.forEach(task -> task.scopes.add(release));
    }

    void removeScope(Runnable release) {
        tasks.forEach(task -> task.scopes.remove(release));
    }

    void addDescendant(Task descendant) {
        tasks.forEach(task -> task.descendants.add(descendant));
    }

    void removeDescendant(Task descendant) {
        tasks.forEach(task -> task.descendants.remove(descendant));
    }
}
