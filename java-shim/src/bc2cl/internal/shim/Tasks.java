package bc2cl.internal.shim;

import java.util.HashSet;
import java.util.Set;

/** The unfinished tasks that were started in one scope or task, or by one of these. */
public final class Tasks {
    private final Set<Task> running = new HashSet<>();

    synchronized void add(Task task) {
        running.add(task);
    }

    synchronized void remove(Task task) {
        running.remove(task);
    }

    /** Waits until there are none. */
    public void await() {
        for (Task[] left = snapshot(); left.length > 0; left = snapshot()) {
            for (Task task : left) {
                task.awaitLeaving();
            }
        }
    }

    synchronized Task[] snapshot() {
        return running.toArray(new Task[0]);
    }
}
