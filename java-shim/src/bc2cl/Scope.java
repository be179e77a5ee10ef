package bc2cl;

import bc2cl.internal.loops.OpenScope;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * Keeps arrays on the device, or chooses the devices, for all that a thread runs until it closes
 * the scope: calls of {@link Parallel}, and any {@link com.aparapi.Kernel}.
 *
 * <pre>{@code
 * try (Scope scope = Scope.keep(image).scratch(blurred)) {
 *     Parallel.forEach(n, i -> blurred[i] = blur(image, i));
 *     Parallel.forEach(n, i -> image[i] += image[i] - blurred[i]);
 * }
 * }</pre>
 *
 * <p>Scopes nest. They also hold for the {@link Parallel#async(Runnable) asynchronous calls} that
 * start inside them, but for no other thread.
 */
public final class Scope implements AutoCloseable {
    private final OpenScope open;

    private Scope(List<Device> devices) {
        open = new OpenScope(devices);
    }

    /**
     * Opens a scope in which these arrays, of any type and depth, stay on the device. One is sent
     * when a kernel first needs it, and comes back on {@link #close} if it may have been written.
     * In between, plain Java must use {@link #get} before it reads one, and {@link #put} after it
     * writes one. All other data travels with each call.
     *
     * @throws IllegalArgumentException if an argument is no array
     */
    public static Scope keep(Object array, Object... more) {
        List<Object> rows = OpenScope.rowsOf(array, more);
        Scope scope = new Scope(Collections.emptyList());
        scope.open.add(rows, false);
        return scope;
    }

    /**
     * Opens a scope in which kernels run on this device. Several OpenCL devices share the range of
     * each call by their measured speed, if no part writes where another reads or writes; otherwise
     * the first runs it. A kernel's own execution mode goes first.
     *
     * @throws IllegalArgumentException if there are several, and one is a Java device
     */
    public static Scope on(Device device, Device... more) {
        LinkedHashSet<Device> devices = new LinkedHashSet<>(Collections.singleton(device));
        devices.addAll(Arrays.asList(more));
        if (devices.contains(null)) {
            throw new IllegalArgumentException("A device is null: see OpenCLDevice.listDevices");
        }
        if (devices.size() > 1 && !devices.stream().allMatch(OpenCLDevice.class::isInstance)) {
            throw new IllegalArgumentException("Only OpenCL devices can share a call: " + devices);
        }
        return new Scope(new ArrayList<>(devices));
    }

    /**
     * Keeps these arrays too, but does not bring them back. What the host's arrays hold once the
     * scope has closed is not defined.
     *
     * @return this scope
     * @throws IllegalArgumentException if an argument is no array. The scope is then closed, since
     *     a {@code try} statement may not have got hold of it yet.
     */
    public Scope scratch(Object array, Object... more) {
        try {
            open.add(OpenScope.rowsOf(array, more), true);
        } catch (IllegalArgumentException e) {
            close();
            throw e;
        }
        return this;
    }

    /**
     * Has the next kernel that uses a kept array see it as the host has it by then.
     *
     * @throws IllegalArgumentException if no open scope keeps it
     * @throws IllegalStateException if this scope is closed
     */
    public void put(Object array) {
        open.put(array);
    }

    /** Fetches the results in a kept array now. Throws as {@link #put} does. */
    public void get(Object array) {
        open.get(array);
    }

    /**
     * Waits for the scope's asynchronous calls, and fetches the results. Later calls do nothing.
     *
     * @throws IllegalStateException in another thread than the scope's, or while a scope inside it
     *     is open; it then stays open
     */
    @Override
    public void close() {
        open.close();
    }
}
