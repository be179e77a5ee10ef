package bc2cl.internal.pool;

/** Calls a function for some ids of dimension 0, and moves the work-item to each. */
public interface RowLoop {
    void run(Object function, WorkItem item, int from, int to);
}
