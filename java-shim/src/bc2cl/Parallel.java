package bc2cl;

import bc2cl.internal.context.TaskFuture;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/**
 * Runs lambdas and method references as kernels.
 *
 * <pre>{@code
 * Parallel.forEach(n, i -> c[i] = a[i] + b[i]);
 * float dot = Parallel.floats(n, i -> a[i] * b[i]).sum();
 * }</pre>
 *
 * <p>A function is called once for each index, in no order and for many at once. It may do all that
 * a {@link com.aparapi.Kernel} may. Unless the program names a device, a call runs where it is
 * soonest done: in the calling thread, on the thread pool or on a device. If the function throws,
 * the caller gets an {@link com.aparapi.exception.AparapiKernelFailedException} with that as the
 * cause. A negative size gives an {@link IllegalArgumentException}.
 *
 * <p>Some calls need scratch memory, on the device and in the Java heap, where it is kept for later
 * calls until the garbage collector needs it. For each value, a sort needs a value, argSort two
 * values and two ints, a floating-point sumByKey up to 16 bytes, and a filter two bits. argTop
 * needs a value, and as much as argSort if k is over a sixteenth of the count or most values tie.
 */
public final class Parallel {
    /** The body of a loop in two dimensions, or of a {@link Parallel#filter}. */
    @FunctionalInterface
    public interface Body2 {
        void accept(int x, int y);
    }

    /** The body of a loop in three dimensions. */
    @FunctionalInterface
    public interface Body3 {
        void accept(int x, int y, int z);
    }

    private Parallel() {
    }

    /** Calls the body for each index from 0 to {@code count - 1}, and waits for it. */
    public static void forEach(int count, IntConsumer body) {
        new Loop.Line(function(body)).runOver(size(count));
    }

    /** The same in two dimensions. It is fastest if neighbours in x use neighbouring elements. */
    public static void forEach(int width, int height, Body2 body) {
        new Loop.Plane(function(body)).runOver(size(width), size(height));
    }

    /** The same in three dimensions. */
    public static void forEach(int width, int height, int depth, Body3 body) {
        new Loop.Space(function(body)).runOver(size(width), size(height), size(depth));
    }

    /** The values of a function for the indices from 0 to {@code count - 1}, not yet computed. */
    public static IntValues ints(int count, IntUnaryOperator value) {
        return new IntValues(size(count), function(value));
    }

    /** See {@link #ints}. */
    public static LongValues longs(int count, IntToLongFunction value) {
        return new LongValues(size(count), function(value));
    }

    /** See {@link #ints}. */
    public static FloatValues floats(int count, FloatValues.Function value) {
        return new FloatValues(size(count), function(value));
    }

    /** See {@link #ints}. */
    public static DoubleValues doubles(int count, IntToDoubleFunction value) {
        return new DoubleValues(size(count), function(value));
    }

    /** How many of the indices from 0 to {@code count - 1} pass the test. */
    public static int count(int count, IntPredicate test) {
        return new IntValues(size(count), function(test)).sum();
    }

    /**
     * Combines objects of the program's own, such as records, as {@link IntValues#reduce} does
     * numbers. It is fastest if they are immutable. Up to 16,384 partial results become objects in
     * the Java heap.
     */
    public static <T> T reduce(int count, IntFunction<? extends T> value, T identity,
            BinaryOperator<T> operator) {
        return NumberValues.CALLS.reduce(size(count), function(value), identity,
                function(operator));
    }

    /**
     * Tests all the indices from 0 to {@code count - 1}, and then calls the body with each that
     * passed and its place among those: 0 for the lowest, 1 for the next, and so on. The bodies
     * run at once, so they must not store into an array that they read at other indices.
     *
     * @return how many passed
     */
    public static int filter(int count, IntPredicate test, Body2 body) {
        return NumberValues.CALLS.filter(size(count), function(test), function(body)::accept, body);
    }

    /**
     * Sorts as {@link java.util.Arrays#sort(int[])} does, in linear time, with scratch of about the
     * array's size. If the call is cancelled or its device fails, elements may be lost.
     */
    public static void sort(int[] array) {
        NumberValues.CALLS.sort(array);
    }

    /** See {@link #sort(int[])}. */
    public static void sort(long[] array) {
        NumberValues.CALLS.sort(array);
    }

    /** See {@link #sort(int[])}. Negative zeros come before positive ones, and NaNs last. */
    public static void sort(float[] array) {
        NumberValues.CALLS.sort(array);
    }

    /** See {@link #sort(float[])}. */
    public static void sort(double[] array) {
        NumberValues.CALLS.sort(array);
    }

    /**
     * Starts work that runs kernels, on a daemon thread and in the caller's {@link Scope}s.
     * Whatever it throws fails the future. Dependent stages are in those scopes too, unless they
     * are given to an executor, as by {@code thenRunAsync}.
     *
     * <p>Cancelling the future stops the kernel that is running, and makes that call and all later
     * ones throw a {@link java.util.concurrent.CancellationException}. Each element then holds its
     * old value or one that a kernel wrote. The asynchronous calls that the work has started are
     * cancelled too. {@code cancel} returns once their kernels have ended, and the scopes that they
     * opened have given their results to the host. It does not wait for the work's other code, nor
     * for a kernel in Java that waits for a lock which the caller holds.
     *
     * <p>So that a cancel is prompt, a call that may be long runs in slices of up to 30 ms, and its
     * transfers do not overlap with them. A cancel waits for a build, for the three slices that a
     * streaming call has under way, and on the pool for up to 65,536 work-items on each thread.
     * {@code cancel(true)} also interrupts the work's thread.
     */
    public static CompletableFuture<Void> async(Runnable work) {
        function(work);
        return TaskFuture.start(() -> {
            work.run();
            return null;
        });
    }

    /** The same for work that has a result. */
    public static <T> CompletableFuture<T> async(Supplier<T> work) {
        return TaskFuture.start(function(work));
    }

    private static int size(int size) {
        if (size < 0) {
            throw new IllegalArgumentException("A size is negative: " + size);
        }
        return size;
    }

    private static <T> T function(T function) {
        return Objects.requireNonNull(function, "The function is null");
    }
}
