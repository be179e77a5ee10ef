package bc2cl.internal.context;

import java.util.HashSet;
import java.util.Set;

/** The unfinished tasks that were started in one scope or task, directly or not. */
final class TaskSet {
    private final Set<Task> running = new HashSet<>();

    synchronized void add(Task task) {
        running.add(task);
    }

    synchronized void remove(Task task) {
        running.remove(task);
    }

    /** Waits until none is left that may still run a kernel. */
    void await() {
        Set<Task> awaited = new HashSet<>();
        for (Set<Task> left = snapshot(); !awaited.containsAll(left); left = snapshot()) {
            awaited.retainAll(left);
            for (Task task : left) {
                if (awaited.add(task)) {
                    task.await();
                }
            }
        }
    }

    synchronized Set<Task> snapshot() {
        return new HashSet<>(running);
    }
}
