package bc2cl.internal.loops;

import bc2cl.internal.bridge.BridgeException;
import bc2cl.internal.bridge.ScopedKeep;
import bc2cl.internal.shim.Context;
import com.aparapi.device.Device;
import com.aparapi.exception.AparapiJNIException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The workings of a {@link bc2cl.Scope}, whose methods say what these do. */
public final class OpenScope implements AutoCloseable {
    private final Context outer = Context.current();
    private final Context context;
    private final Thread owner = Thread.currentThread();
    private final List<Object> kept = new ArrayList<>();
    private final List<Object> scratch = new ArrayList<>();
    private volatile boolean closed;

    public OpenScope(List<Device> devices) {
        context = outer.inner(devices);
        context.makeCurrent();
    }

    /**
     * For what some kernels of ours pass on to each other. Either array may be null. They are not
     * kept if several devices are to share the work, since that would leave it to one.
     */
    static OpenScope between(Object result, Object scratch) {
        boolean keeps = Context.current().team().size() < 2;
        OpenScope scope = new OpenScope(Collections.emptyList());
        if (keeps) {
            scope.add(ScopedKeep.rowsOf(result), false);
            scope.add(ScopedKeep.rowsOf(scratch), true);
        }
        return scope;
    }

    /** The rows of all these, which must be arrays. */
    public static List<Object> rowsOf(Object first, Object[] more) {
        List<Object> rows = new ArrayList<>();
        for (int at = -1; at < more.length; at++) {
            Object array = at < 0 ? first : more[at];
            if (array == null || !array.getClass().isArray()) {
                throw new IllegalArgumentException("A scope keeps arrays, and argument " + (at + 2)
                        + " is " + (array == null ? "null" : "a " + array.getClass().getName()));
            }
            rows.addAll(ScopedKeep.rowsOf(array));
        }
        return rows;
    }

    public synchronized void add(List<Object> rows, boolean isScratch) {
        checkOpen();
        context.keep.add(rows);
        (isScratch ? scratch : kept).addAll(rows);
    }

    public void put(Object array) {
        checkKept(array);
        context.keep.put(array);
    }

    public void get(Object array) {
        checkKept(array);
        try {
            context.keep.get(array);
        } catch (BridgeException e) {
            throw lost(e);
        }
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        if (Context.current() != context) {
            throw new IllegalStateException(Thread.currentThread() == owner
                    ? "A scope that was opened inside this one is still open: close that first"
                    : "Only the thread that opened a scope can close it: " + owner.getName());
        }
        context.tasks.await();
        outer.makeCurrent();
        synchronized (this) {
            closed = true;
        }
        try {
            context.keep.remove(kept, scratch);
        } catch (BridgeException e) {
            throw lost(e);
        } finally {
            kept.clear();
            scratch.clear();
        }
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException(
                    "The scope is closed, and its results are already in the host's arrays");
        }
    }

    private void checkKept(Object array) {
        checkOpen();
        if (!rowsOf(array, new Object[0]).stream().allMatch(context.keep::isNamed)) {
            throw new IllegalArgumentException("The scope does not keep this array, which therefore"
                    + " travels with each call: name it in Scope.keep, or leave out put and get");
        }
    }

    private static AparapiJNIException lost(BridgeException cause) {
        return new AparapiJNIException("Cannot fetch an array: " + cause.getMessage(), cause);
    }
}
