package bc2cl.internal.builtins;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;

/** The atomic operations that Java 8 lacks. The device library has its own class of this name. */
public final class Atomics {
    private static final Object[] MONITORS = new Object[64];

    static {
        Arrays.setAll(MONITORS, i -> new Object());
    }

    private interface FloatBinaryOperator {
        float applyAsFloat(float left, float right);
    }

    private Atomics() {
    }

    public static int add(int[] array, int index, int value) {
        return update(array, index, value, Integer::sum);
    }

    public static long add(long[] array, int index, long value) {
        return update(array, index, value, Long::sum);
    }

    public static float add(float[] array, int index, float value) {
        return update(array, index, value, Float::sum);
    }

    public static double add(double[] array, int index, double value) {
        return update(array, index, value, Double::sum);
    }

    public static int min(int[] array, int index, int value) {
        return update(array, index, value, Math::min);
    }

    public static long min(long[] array, int index, long value) {
        return update(array, index, value, Math::min);
    }

    public static float min(float[] array, int index, float value) {
        return update(array, index, value, Math::min);
    }

    public static double min(double[] array, int index, double value) {
        return update(array, index, value, Math::min);
    }

    public static int max(int[] array, int index, int value) {
        return update(array, index, value, Math::max);
    }

    public static long max(long[] array, int index, long value) {
        return update(array, index, value, Math::max);
    }

    public static float max(float[] array, int index, float value) {
        return update(array, index, value, Math::max);
    }

    public static double max(double[] array, int index, double value) {
        return update(array, index, value, Math::max);
    }

    public static int compareAndExchange(int[] array, int index, int expected, int value) {
        synchronized (monitor(index)) {
            AtomicsLock.awaitArray(array, monitor(index));
            int old = array[index];
            array[index] = old == expected ? value : old;
            return old;
        }
    }

    public static long compareAndExchange(long[] array, int index, long expected, long value) {
        synchronized (monitor(index)) {
            AtomicsLock.awaitArray(array, monitor(index));
            long old = array[index];
            array[index] = old == expected ? value : old;
            return old;
        }
    }

    public static int compareAndExchange(AtomicInteger cell, int expected, int value) {
        int old = cell.get();
        while (old == expected && !cell.compareAndSet(expected, value)) {
            old = cell.get();
        }
        return old;
    }

    /** Waits for each update under way, and wakes the threads that await an {@link AtomicsLock}. */
    static void notifyMonitors() {
        for (Object monitor : MONITORS) {
            synchronized (monitor) {
                monitor.notifyAll();
            }
        }
    }

    private static int update(int[] array, int index, int value, IntBinaryOperator op) {
        synchronized (monitor(index)) {
            AtomicsLock.awaitArray(array, monitor(index));
            int old = array[index];
            array[index] = op.applyAsInt(old, value);
            return old;
        }
    }

    private static long update(long[] array, int index, long value, LongBinaryOperator op) {
        synchronized (monitor(index)) {
            AtomicsLock.awaitArray(array, monitor(index));
            long old = array[index];
            array[index] = op.applyAsLong(old, value);
            return old;
        }
    }

    private static float update(float[] array, int index, float value, FloatBinaryOperator op) {
        synchronized (monitor(index)) {
            AtomicsLock.awaitArray(array, monitor(index));
            float old = array[index];
            array[index] = op.applyAsFloat(old, value);
            return old;
        }
    }

    private static double update(double[] array, int index, double value, DoubleBinaryOperator op) {
        synchronized (monitor(index)) {
            AtomicsLock.awaitArray(array, monitor(index));
            double old = array[index];
            array[index] = op.applyAsDouble(old, value);
            return old;
        }
    }

    /** One element always has the same monitor, and its neighbours have others. */
    private static Object monitor(int index) {
        return MONITORS[index & (MONITORS.length - 1)];
    }
}
