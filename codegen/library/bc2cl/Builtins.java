package bc2cl;

import bc2cl.internal.builtins.Atomics;
import bc2cl.internal.builtins.Printer;

/**
 * Atomics, random numbers and printing, for kernels and lambdas. Each works on a device, on the
 * thread pool and in plain Java.
 *
 * <p>An atomic update is indivisible, also among calls and threads; one in plain Java waits while
 * a device updates the same array. Those on {@code long} and {@code double} need a device with
 * 64-bit atomics, or else the kernel runs on the pool. An array that a {@link Scope} or explicit
 * mode keeps on a device is not shared with other threads in this way. OpenCL has no floating-point
 * atomics, so most devices retry in a loop, which is slow if many work-items want one element.
 *
 * <p>A random number depends on nothing but its seed and its counter, and has the same bits
 * everywhere. Give each number a counter of its own. They are not for cryptography.
 */
public final class Builtins {
    // The jar and the device library both compile this file. Each has its own Atomics and Printer.

    private static final int KEY_PARITY = 0x1bd11bda;

    private Builtins() {
    }

    /** Adds to an element, and returns its old value. */
    public static int atomicAdd(int[] array, int index, int value) {
        return Atomics.add(array, index, value);
    }

    /** See {@link #atomicAdd(int[], int, int)}. */
    public static long atomicAdd(long[] array, int index, long value) {
        return Atomics.add(array, index, value);
    }

    /** The order of the additions, and so their rounding, may differ from run to run. */
    public static float atomicAdd(float[] array, int index, float value) {
        return Atomics.add(array, index, value);
    }

    /** The order of the additions, and so their rounding, may differ from run to run. */
    public static double atomicAdd(double[] array, int index, double value) {
        return Atomics.add(array, index, value);
    }

    /** Lowers an element to the value, as {@link Math#min} would, and returns its old value. */
    public static int atomicMin(int[] array, int index, int value) {
        return Atomics.min(array, index, value);
    }

    /** See {@link #atomicMin(int[], int, int)}. */
    public static long atomicMin(long[] array, int index, long value) {
        return Atomics.min(array, index, value);
    }

    /** See {@link #atomicMin(int[], int, int)}. */
    public static float atomicMin(float[] array, int index, float value) {
        return Atomics.min(array, index, value);
    }

    /** See {@link #atomicMin(int[], int, int)}. */
    public static double atomicMin(double[] array, int index, double value) {
        return Atomics.min(array, index, value);
    }

    /** Raises an element to the value, as {@link Math#max} would, and returns its old value. */
    public static int atomicMax(int[] array, int index, int value) {
        return Atomics.max(array, index, value);
    }

    /** See {@link #atomicMax(int[], int, int)}. */
    public static long atomicMax(long[] array, int index, long value) {
        return Atomics.max(array, index, value);
    }

    /** See {@link #atomicMax(int[], int, int)}. */
    public static float atomicMax(float[] array, int index, float value) {
        return Atomics.max(array, index, value);
    }

    /** See {@link #atomicMax(int[], int, int)}. */
    public static double atomicMax(double[] array, int index, double value) {
        return Atomics.max(array, index, value);
    }

    /** Stores the value if the element is the expected one, and returns its old value. */
    public static int compareAndExchange(int[] array, int index, int expected, int value) {
        return Atomics.compareAndExchange(array, index, expected, value);
    }

    /** See {@link #compareAndExchange(int[], int, int, int)}. */
    public static long compareAndExchange(long[] array, int index, long expected, long value) {
        return Atomics.compareAndExchange(array, index, expected, value);
    }

    /**
     * 64 random bits: Threefry-2x32 with 20 rounds (Salmon, Moraes, Dror and Shaw, 2011), keyed by
     * the seed. In the seed, the counter and the result, word 0 is the low half.
     */
    public static long randomLong(long seed, long counter) {
        int key0 = (int) seed;
        int key1 = (int) (seed >> 32);
        int key2 = key0 ^ key1 ^ KEY_PARITY;
        int low = (int) counter + key0;
        int high = (int) (counter >> 32) + key1;
        for (int injection = 1; injection <= 5; injection++) {
            boolean isOdd = (injection & 1) != 0;
            low += high;
            high = Integer.rotateLeft(high, isOdd ? 13 : 17) ^ low;
            low += high;
            high = Integer.rotateLeft(high, isOdd ? 15 : 29) ^ low;
            low += high;
            high = Integer.rotateLeft(high, isOdd ? 26 : 16) ^ low;
            low += high;
            high = Integer.rotateLeft(high, isOdd ? 6 : 24) ^ low;
            int oldest = key0;
            key0 = key1;
            key1 = key2;
            key2 = oldest;
            low += key0;
            high += key1 + injection;
        }
        return (long) high << 32 | low & 0xffffffffL;
    }

    /** The high half of {@link #randomLong}. */
    public static int randomInt(long seed, long counter) {
        return (int) (randomLong(seed, counter) >> 32);
    }

    /**
     * A number from 0 to {@code bound - 1}. Their chances differ by less than one part in
     * 2<sup>33</sup>.
     *
     * @throws IllegalArgumentException unless the bound is positive
     */
    public static int randomBelow(long seed, long counter, int bound) {
        if (bound <= 0) {
            throw new IllegalArgumentException("The bound is not positive: " + bound);
        }
        long bits = randomLong(seed, counter);
        return (int) ((bits >>> 32) * bound + ((bits & 0xffffffffL) * bound >>> 32) >>> 32);
    }

    /** A multiple of 2<sup>-24</sup> that is at least 0 and less than 1. */
    public static float randomFloat(long seed, long counter) {
        return (randomInt(seed, counter) >>> 8) * 0x1p-24f;
    }

    /** A multiple of 2<sup>-53</sup> that is at least 0 and less than 1. */
    public static double randomDouble(long seed, long counter) {
        return (randomLong(seed, counter) >>> 11) * 0x1p-53;
    }

    /**
     * Prints to {@link System#out} what {@link String#format} gives, for debugging. A device keeps
     * some thousands of these until the call has ended or thrown, and {@link System#err} is told if
     * there were more. A bad format is reported there too, and throws nothing. One work-item's
     * lines keep their order.
     *
     * <p>An argument may be a primitive, a string, or an object from before the call, which is
     * shown as it is afterwards. Any other object that the kernel made is a side exit, as is a
     * string joined from more than constant text and two ints or one long.
     */
    public static void printf(String format, Object... arguments) {
        Printer.print(format, arguments);
    }
}
