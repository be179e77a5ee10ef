package bc2cl;

import com.aparapi.device.Device;
import java.util.Arrays;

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
 * start inside them, but for no other thread. Programs do not implement this interface.
 */
public interface Scope extends AutoCloseable {
    /**
     * Opens a scope in which these arrays, of any type and depth, stay on the device. One is sent
     * when a kernel first needs it, and what kernels stored comes back on {@link #close}.
     * In between, plain Java must use {@link #get} before it reads one, and {@link #put} after it
     * writes one.
     *
     * <p>An array of objects stands for the primitive fields and arrays of all that it leads to,
     * except for arrays that are named themselves. A {@link java.nio.Buffer} is kept as an array
     * is. Any other object, such as a model or a list, stands for the primitive arrays and the
     * buffers that it leads to at this moment. All other data travels with each call.
     *
     * <p>The arrays inside an array of more than 16,384 objects and arrays stay only for kernels
     * that reach them through that array. A direct buffer is kept with its duplicates; a slice or
     * a view that is not named travels, and sees the results so far.
     *
     * <p>A call that cannot throw, and writes only kept arrays, may return before it has run. It
     * has finished with the host's memory by then, so an input that is not kept may be changed at
     * once. Up to 512 calls, or an expected 20 ms of work, are queued.
     *
     * @throws IllegalArgumentException if an argument is null, or leads to no array or buffer
     */
    static Scope keep(Object data) {
        return OpenScope.keeping(Arrays.asList(data));
    }

    /** See {@link #keep(Object)}. */
    static Scope keep(Object first, Object second) {
        return OpenScope.keeping(Arrays.asList(first, second));
    }

    /** See {@link #keep(Object)}. */
    static Scope keep(Object first, Object second, Object third) {
        return OpenScope.keeping(Arrays.asList(first, second, third));
    }

    /** See {@link #keep(Object)}. A fifth and last array of references wants a cast to Object. */
    static Scope keep(Object first, Object second, Object third, Object fourth, Object... more) {
        return OpenScope.keeping(OpenScope.listOf(more, first, second, third, fourth));
    }

    /**
     * Opens a scope in which kernels run on this device. Several OpenCL devices share the range of
     * each call by their measured speed, if no part writes where another reads or writes; otherwise
     * the first runs it. A kernel's own execution mode goes first.
     *
     * @throws IllegalArgumentException if there are several, and one is a Java device
     */
    static Scope on(Device device, Device... more) {
        return OpenScope.on(device, more);
    }

    /**
     * Keeps these arrays too, but does not bring them back. What the host's arrays hold once the
     * scope has closed is not defined.
     *
     * @return this scope
     * @throws IllegalArgumentException as {@link #keep(Object)} does. The scope is then closed,
     *     since a {@code try} statement may not have got hold of it yet.
     */
    Scope scratch(Object data);

    /** See {@link #scratch(Object)}. */
    default Scope scratch(Object first, Object second) {
        return scratch(first).scratch(second);
    }

    /** See {@link #scratch(Object)}. */
    default Scope scratch(Object first, Object second, Object third) {
        return scratch(first, second).scratch(third);
    }

    /** See {@link #scratch(Object)}. */
    default Scope scratch(Object first, Object second, Object third, Object fourth,
            Object... more) {
        OpenScope.listOf(more, first, second, third, fourth).forEach(this::scratch);
        return this;
    }

    /**
     * Has the next kernel see a kept array or buffer, or all those that an object leads to, as the
     * host has them by then.
     *
     * @throws IllegalArgumentException if no open scope names it
     * @throws IllegalStateException if this scope is closed
     */
    void put(Object data);

    /** Fetches the results in kept data now. It takes and throws what {@link #put} does. */
    void get(Object data);

    /**
     * Waits for the scope's asynchronous calls, whose failures show only in their futures, and
     * fetches the results. Later calls do nothing.
     *
     * @throws IllegalStateException in another thread than the scope's, or while a scope inside it
     *     is open; it then stays open
     */
    @Override
    void close();
}
