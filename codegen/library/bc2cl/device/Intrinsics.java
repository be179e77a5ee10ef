package bc2cl.device;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** What the translator turns straight into IR; {@code lift/intrinsics.c} has the table. */
public final class Intrinsics {
    private Intrinsics() {}

    // A dimension is a literal 0, 1 or 2.

    public static native int globalId(int dimension);

    public static native int localId(int dimension);

    public static native int groupId(int dimension);

    public static native int globalSize(int dimension);

    public static native int localSize(int dimension);

    public static native int passId();

    /** Fences every memory space that the kernel writes. */
    public static native void barrier();

    // These six are constants, so code that they rule out is never translated.

    /** Whether the kernel asks for speed rather than for the JVM's results. */
    public static native boolean isFastMath();

    /** Whether the kernel is for a JVM of Java 8, whose library differs in a few results. */
    public static native boolean isJava8();

    /** Whether the kernel is for a device on which arithmetic on doubles is a side exit. */
    public static native boolean lacksDouble();

    /** Whether the kernel looks into a string that it makes, so that each needs characters. */
    public static native boolean buildsStrings();

    /** Whether it also looks into the message of an exception, so that each needs its own. */
    public static native boolean keepsMessages();

    /** How many times the usual memory a work-item gets. */
    public static native int room();

    /** An exit, after which the work-item may run again with more room. */
    public static native void textTooLong();

    public static native int min(int a, int b);

    public static native long min(long a, long b);

    public static native int max(int a, int b);

    public static native long max(long a, long b);

    /** Throws a plain IndexOutOfBoundsException, from a check as cheap as an array's. */
    public static native void checkIndex(int index, int length);

    // Atomics check their operands as an array or field access does, and give the old value.

    public static native int atomicAdd(int[] array, int index, int value);

    public static native long atomicAdd(long[] array, int index, long value);

    public static native float atomicAdd(float[] array, int index, float value);

    public static native double atomicAdd(double[] array, int index, double value);

    public static native int atomicMin(int[] array, int index, int value);

    public static native long atomicMin(long[] array, int index, long value);

    public static native float atomicMin(float[] array, int index, float value);

    public static native double atomicMin(double[] array, int index, double value);

    public static native int atomicMax(int[] array, int index, int value);

    public static native long atomicMax(long[] array, int index, long value);

    public static native float atomicMax(float[] array, int index, float value);

    public static native double atomicMax(double[] array, int index, double value);

    public static native int atomicExchange(int[] array, int index, int value);

    public static native long atomicExchange(long[] array, int index, long value);

    public static native int atomicCompareExchange(int[] array, int index, int old, int value);

    public static native long atomicCompareExchange(long[] array, int index, long old, long value);

    public static native int atomicAdd(AtomicInteger cell, int value);

    public static native int atomicSub(AtomicInteger cell, int value);

    public static native int atomicExchange(AtomicInteger cell, int value);

    public static native int atomicCompareExchange(AtomicInteger cell, int expected, int value);

    public static native int atomicMin(AtomicInteger cell, int value);

    public static native int atomicMax(AtomicInteger cell, int value);

    public static native int atomicAnd(AtomicInteger cell, int value);

    public static native int atomicOr(AtomicInteger cell, int value);

    public static native int atomicXor(AtomicInteger cell, int value);

    public static native long atomicAdd(AtomicLong cell, long value);

    public static native long atomicExchange(AtomicLong cell, long value);

    public static native long atomicCompareExchange(AtomicLong cell, long expected, long value);

    public static native long atomicAddToSum(LongAdder sum, long value);

    /**
     * Like {@code ==}, but it may be false for an object whose {@code equals} is sure to accept the
     * object itself. Such an object then needs no identity, and so no place in memory.
     */
    public static native boolean sameForEquals(Object a, Object b);

    public static native Class<?> classOf(Object object);

    /** The reference as a buffer would hold it, by which the host knows its own objects. */
    public static native int handleOf(Object object);

    /** A new array of the same class as the model. */
    public static native Object[] newArrayLike(int length, Object[] model);

    /** A string whose characters the device does not know. Looking into it is an exit. */
    public static native String unknownText();

    /** Likewise, but looking into it has the kernel {@linkplain #keepsMessages keep messages}. */
    public static native String unknownMessage();

    /** The string, which is not null. It is an exit if the device does not know its characters. */
    public static native String readable(String text);

    /** With {@link #textOperand}, what the host needs to rebuild a message, which may be null. */
    public static native long textNumber(String text);

    public static native long textOperand(Object text);

    /** Likewise for an argument of printf. It is an exit if the host could not show that. */
    public static native long printedNumber(Object value);
}
