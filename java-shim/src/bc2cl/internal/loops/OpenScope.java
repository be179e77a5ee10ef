package bc2cl.internal.loops;

import bc2cl.Scope;
import bc2cl.internal.bridge.BridgeException;
import bc2cl.internal.bridge.Keep;
import bc2cl.internal.shim.Context;
import bc2cl.internal.shim.Log;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.AparapiJNIException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;

/** A scope is a context for its thread, and some arrays in that context's keep. */
public final class OpenScope implements Scope {
    private final Context outer = Context.current();
    private final Context context;
    private final Thread owner = Thread.currentThread();
    private final List<Object> kept = new ArrayList<>();
    private final List<Object> scratch = new ArrayList<>();
    private final Runnable releaseForCancel = this::releaseOrWarn;
    private volatile boolean closed;

    private OpenScope(List<Device> devices, List<Object> rows) {
        context = outer.inner(devices);
        context.makeCurrent();
        context.lineage.addScope(releaseForCancel);
        add(rows, kept);
    }

    public static Scope keeping(List<Object> arrays) {
        List<Object> rows = new ArrayList<>();
        arrays.forEach(array -> rows.addAll(rowsOf(array)));
        return new OpenScope(Collections.emptyList(), rows);
    }

    /** Java passes a lone array of objects as the variable arguments themselves. */
    public static List<Object> listOf(Object[] more, Object... leading) {
        List<Object> arrays = new ArrayList<>(Arrays.asList(leading));
        arrays.addAll(more != null && more.getClass() == Object[].class ? Arrays.asList(more)
                : Collections.singletonList(more));
        return arrays;
    }

    public static Scope placing(Device device, Device[] more) {
        LinkedHashSet<Device> devices = new LinkedHashSet<>(Collections.singleton(device));
        devices.addAll(Arrays.asList(more));
        if (devices.contains(null)) {
            throw new IllegalArgumentException("A device is null: see OpenCLDevice.listDevices");
        }
        if (devices.size() > 1 && !devices.stream().allMatch(OpenCLDevice.class::isInstance)) {
            throw new IllegalArgumentException("Only OpenCL devices can share a call: " + devices);
        }
        return new OpenScope(new ArrayList<>(devices), Collections.emptyList());
    }

    /**
     * For what some kernels of ours pass on to each other. Either array may be null. They are not
     * kept if several devices are to share the work, since that would leave it to one.
     */
    static Scope between(Object result, Object scratch) {
        boolean keeps = Context.current().team().size() < 2;
        OpenScope scope = new OpenScope(Collections.emptyList(), Collections.emptyList());
        if (keeps && !scope.context.names.test(result)) {
            scope.add(Keep.rowsOf(result), scope.kept);
        }
        if (keeps) {
            scope.add(Keep.rowsOf(scratch), scope.scratch);
        }
        return scope;
    }

    private static List<Object> rowsOf(Object array) {
        if (array == null || !array.getClass().isArray()) {
            throw new IllegalArgumentException("A scope keeps arrays, not "
                    + (array == null ? "null" : "a " + array.getClass().getName()));
        }
        return Keep.rowsOf(array);
    }

    private synchronized void add(List<Object> rows, List<Object> list) {
        checkOpen();
        context.keep.add(rows);
        context.names.add(rows);
        list.addAll(rows);
    }

    @Override
    public Scope scratch(Object array) {
        try {
            add(rowsOf(array), scratch);
        } catch (IllegalArgumentException e) {
            close();
            throw e;
        }
        return this;
    }

    @Override
    public void put(Object array) {
        try {
            if (isKept(array)) {
                context.keep.put(array);
            }
        } catch (BridgeException e) {
            throw lost(e);
        }
    }

    @Override
    public void get(Object array) {
        try {
            if (isKept(array)) {
                context.keep.get(array);
            }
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
            release();
        } catch (BridgeException e) {
            throw lost(e);
        } finally {
            context.lineage.removeScope(releaseForCancel);
        }
    }

    /** Neither a cancel nor the future that it completes can report a failure. */
    private void releaseOrWarn() {
        try {
            release();
        } catch (BridgeException e) {
            Log.warn("The results of a cancelled call are lost: " + e.getMessage());
        }
    }

    /** Fetches the results, and leaves the scope without arrays. */
    private synchronized void release() throws BridgeException {
        try {
            context.keep.remove(kept, scratch);
        } finally {
            context.names.clear();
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

    /** Throws if it is not, unless a cancel has released the scope's arrays. */
    private boolean isKept(Object array) {
        checkOpen();
        List<Object> rows = rowsOf(array);
        boolean isKept = rows.isEmpty() || rows.stream().anyMatch(context.keep::isNamed);
        if (!isKept && !context.lineage.isCancelled()) {
            throw new IllegalArgumentException("No open scope names this array. If it belongs to"
                    + " kept objects, put or get their array; otherwise it travels with each call");
        }
        return isKept;
    }

    private static AparapiJNIException lost(BridgeException cause) {
        return new AparapiJNIException("Cannot fetch an array: " + cause.getMessage(), cause);
    }
}
