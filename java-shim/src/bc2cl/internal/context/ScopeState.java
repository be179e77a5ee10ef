package bc2cl.internal.context;

import bc2cl.internal.device.Target;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.residency.Residency;
import bc2cl.internal.support.Log;
import java.util.ArrayList;
import java.util.List;

/** One open scope: a context for its thread, and the arrays that it names in that context. */
public final class ScopeState {
    private final Context outer = Context.current();
    private final Context context;
    private final Thread owner = Thread.currentThread();
    private final List<Object> kept = new ArrayList<>();
    private final List<Object> scratch = new ArrayList<>();
    private final Runnable releaseForCancel = this::releaseOrWarn;
    private volatile boolean closed;

    /** Opens the scope. With no targets, it inherits those of the enclosing scope. */
    public ScopeState(List<Target> targets) {
        context = outer.inner(targets);
        context.makeCurrent();
        context.enclosingTasks.addScope(releaseForCancel);
    }

    /** Whether this scope or an enclosing one names the array. */
    public boolean names(Object array) {
        return context.arrays.test(array);
    }

    /** Keeps an array of any depth, which may be null. The results in scratch are never fetched. */
    public synchronized void add(Object array, boolean isScratch) {
        checkOpen();
        List<Object> rows = Residency.rowsOf(array);
        context.residency.add(rows);
        context.arrays.add(rows);
        (isScratch ? scratch : kept).addAll(rows);
    }

    public void put(Object array) throws DeviceException {
        if (isKept(array)) {
            context.residency.put(array);
        }
    }

    public void get(Object array) throws DeviceException {
        if (isKept(array)) {
            context.residency.get(array);
        }
    }

    /** Waits for the scope's tasks, and fetches the results. Later calls do nothing. */
    public void close() throws DeviceException {
        if (closed) {
            return;
        }
        if (Context.current() != context) {
            throw new IllegalStateException(Thread.currentThread() == owner
                    ? "A scope that was opened inside this one is still open: close that first"
                    : "Only the thread that opened a scope can close it: " + owner.getName());
        }
        context.startedTasks.await();
        outer.makeCurrent();
        synchronized (this) {
            closed = true;
        }
        try {
            release();
        } finally {
            context.enclosingTasks.removeScope(releaseForCancel);
        }
    }

    public void checkOpen() {
        if (closed) {
            throw new IllegalStateException(
                    "The scope is closed, and its results are already in the host's arrays");
        }
    }

    /** Logs a failure, since neither a cancel nor a cancelled future can throw it. */
    private void releaseOrWarn() {
        try {
            release();
        } catch (DeviceException e) {
            Log.warn("The results of a cancelled call are lost: " + e.getMessage());
        }
    }

    /** Fetches the results, and leaves the scope without arrays. */
    private synchronized void release() throws DeviceException {
        try {
            context.residency.remove(kept, scratch);
        } finally {
            context.arrays.clear();
            kept.clear();
            scratch.clear();
        }
    }

    /** Throws if no scope keeps the array, unless a cancel has released the scope's arrays. */
    private boolean isKept(Object array) {
        List<Object> rows = Residency.rowsOf(array);
        boolean isKept = rows.isEmpty() || rows.stream().anyMatch(context.residency::isNamed);
        if (!isKept && !context.enclosingTasks.isCancelled()) {
            throw new IllegalArgumentException("No open scope names this array. If it belongs to"
                    + " kept objects, put or get their array; otherwise it travels with each call");
        }
        return isKept;
    }
}
