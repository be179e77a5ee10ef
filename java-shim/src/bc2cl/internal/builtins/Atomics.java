package bc2cl.internal.builtins;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/** The atomic operations that Java 8 lacks. The device library has its own class of this name. */
public final class Atomics {
    private static final Object[] LOCKS = new Object[64];

    static {
        Arrays.setAll(LOCKS, i -> new Object());
    }

    private Atomics() {
    }

    public static int add(int[] array, int index, int value) {
        synchronized (lock(index)) {
            AtomicsLock.awaitArray(array, lock(index));
            int old = array[index];
            array[index] = old + value;
            return old;
        }
    }

    public static long add(long[] array, int index, long value) {
        synchronized (lock(index)) {
            AtomicsLock.awaitArray(array, lock(index));
            long old = array[index];
            array[index] = old + value;
            return old;
        }
    }

    public static float add(float[] array, int index, float value) {
        synchronized (lock(index)) {
            AtomicsLock.awaitArray(array, lock(index));
            float old = array[index];
            array[index] = old + value;
            return old;
        }
    }

    public static double add(double[] array, int index, double value) {
        synchronized (lock(index)) {
            AtomicsLock.awaitArray(array, lock(index));
            double old = array[index];
            array[index] = old + value;
            return old;
        }
    }

    public static int min(int[] array, int index, int value) {
        synchronized (lock(index)) {
            AtomicsLock.awaitArray(array, lock(index));
            int old = array[index];
            array[index] = Math.min(old, value);
            return old;
        }
    }

    public static long min(long[] array, int index, long value) {
        synchronized (lock(index)) {
            AtomicsLock.awaitArray(array, lock(index));
            long old = array[index];
            array[index] = Math.min(old, value);
            return old;
        }
    }

    public static float min(float[] array, int index, float value) {
        synchronized (lock(index)) {
            AtomicsLock.awaitArray(array, lock(index));
            float old = array[index];
            array[index] = Math.min(old, value);
            return old;
        }
    }

    public static double min(double[] array, int index, double value) {
        synchronized (lock(index)) {
            AtomicsLock.awaitArray(array, lock(index));
            double old = array[index];
            array[index] = Math.min(old, value);
            return old;
        }
    }

    public static int max(int[] array, int index, int value) {
        synchronized (lock(index)) {
            AtomicsLock.awaitArray(array, lock(index));
            int old = array[index];
            array[index] = Math.max(old, value);
            return old;
        }
    }

    public static long max(long[] array, int index, long value) {
        synchronized (lock(index)) {
            AtomicsLock.awaitArray(array, lock(index));
            long old = array[index];
            array[index] = Math.max(old, value);
            return old;
        }
    }

    public static float max(float[] array, int index, float value) {
        synchronized (lock(index)) {
            AtomicsLock.awaitArray(array, lock(index));
            float old = array[index];
            array[index] = Math.max(old, value);
            return old;
        }
    }

    public static double max(double[] array, int index, double value) {
        synchronized (lock(index)) {
            AtomicsLock.awaitArray(array, lock(index));
            double old = array[index];
            array[index] = Math.max(old, value);
            return old;
        }
    }

    public static int compareAndExchange(int[] array, int index, int expected, int value) {
        synchronized (lock(index)) {
            AtomicsLock.awaitArray(array, lock(index));
            int old = array[index];
            array[index] = old == expected ? value : old;
            return old;
        }
    }

    public static long compareAndExchange(long[] array, int index, long expected, long value) {
        synchronized (lock(index)) {
            AtomicsLock.awaitArray(array, lock(index));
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

    /** Waits for each update under way, and wakes those that wait for a turn. */
    static void passThroughLocks() {
        for (Object lock : LOCKS) {
            synchronized (lock) {
                lock.notifyAll();
            }
        }
    }

    /** One element always has the same lock, and its neighbours have others. */
    private static Object lock(int index) {
        return LOCKS[index & (LOCKS.length - 1)];
    }
}
