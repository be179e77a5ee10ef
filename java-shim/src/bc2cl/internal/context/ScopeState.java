package bc2cl.internal.context;

import bc2cl.internal.device.Target;
import bc2cl.internal.fields.BufferInternals;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.residency.HeldArrays;
import bc2cl.internal.residency.Residency;
import bc2cl.internal.support.Log;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One open scope: a context for its thread, and the arrays that it names in that context. */
public final class ScopeState {
    private final Context outer = Context.current();
    private final Context context;
    private final Thread owner = Thread.currentThread();
    private final List<Object> kept = new ArrayList<>();
    private final List<Object> scratch = new ArrayList<>();
    /** Those of either that are only named through an array of objects. */
    private final List<Object> implied = new ArrayList<>();
    /** Each lets the arena of a kept buffer close again. */
    private final List<Runnable> arenaReleases = new ArrayList<>();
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

    /**
     * Keeps an array of any depth or another object, and the arrays and buffers it leads to. The
     * results in scratch are never fetched.
     *
     * @throws IllegalArgumentException if that object leads to none
     */
    public synchronized void add(Object data, boolean isScratch) {
        checkOpen();
        boolean isArray = data == null || data.getClass().isArray();
        List<Object> rows =
                new ArrayList<>(isArray ? Residency.rowsOf(data) : HeldArrays.in(data));
        if (rows.isEmpty() && !isArray) {
            throw new IllegalArgumentException("A scope keeps arrays and buffers, and this "
                    + data.getClass().getName() + " leads to none");
        }
        List<Object> held = HeldArrays.inFewObjects(rows);
        rows.addAll(held);
        holdArenasOpen(rows);
        context.residency.add(rows, held);
        context.arrays.add(rows);
        (isScratch ? scratch : kept).addAll(rows);
        implied.addAll(held);
    }

    private void holdArenasOpen(List<Object> rows) {
        for (Object row : rows) {
            Runnable release =
                    row instanceof Buffer ? BufferInternals.acquireArena((Buffer) row) : null;
            if (release != null) {
                arenaReleases.add(release);
            }
        }
    }

    public void put(Object data) throws DeviceException {
        context.residency.putRows(keptRows(data));
    }

    public void get(Object data) throws DeviceException {
        context.residency.getRows(keptRows(data));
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
            arenaReleases.forEach(Runnable::run);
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
            context.residency.remove(kept, scratch, implied);
        } finally {
            context.arrays.clear();
            kept.clear();
            scratch.clear();
            implied.clear();
        }
    }

    /** Throws if no scope keeps any of it, unless a cancel has released the scope's arrays. */
    private List<Object> keptRows(Object data) {
        List<Object> rows = Residency.rowsOf(data);
        if (data.getClass().isArray() && (rows.isEmpty() || isAnyNamed(rows))) {
            return context.residency.withImplied(rows);
        }
        rows = HeldArrays.in(data);
        if (isAnyNamed(rows)) {
            return rows;
        }
        if (context.enclosingTasks.isCancelled()) {
            return Collections.emptyList();
        }
        throw new IllegalArgumentException("No open scope names this "
                + data.getClass().getSimpleName() + ", or anything that it leads to. If it belongs"
                + " to kept objects, put or get their array; otherwise it travels with each call");
    }

    private boolean isAnyNamed(List<Object> rows) {
        return rows.stream().anyMatch(context.residency::isNamed);
    }
}
