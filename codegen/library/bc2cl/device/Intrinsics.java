package bc2cl.device;

import java.util.concurrent.atomic.AtomicInteger;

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

    public static native int min(int a, int b);

    public static native long min(long a, long b);

    public static native int max(int a, int b);

    public static native long max(long a, long b);

    // Atomics check their operands as an array or field access does, and give the old value.

    public static native int atomicAdd(int[] array, int index, int value);

    public static native int atomicAdd(AtomicInteger cell, int value);

    public static native int atomicSub(AtomicInteger cell, int value);

    public static native int atomicExchange(AtomicInteger cell, int value);

    public static native int atomicCompareExchange(AtomicInteger cell, int expected, int value);

    public static native int atomicMin(AtomicInteger cell, int value);

    public static native int atomicMax(AtomicInteger cell, int value);

    public static native int atomicAnd(AtomicInteger cell, int value);

    public static native int atomicOr(AtomicInteger cell, int value);

    public static native int atomicXor(AtomicInteger cell, int value);

    public static native Class<?> classOf(Object object);

    /** A new array of the same class as the model. */
    public static native Object[] newArrayLike(int length, Object[] model);

    /** A string whose characters the device does not know. It can only be a message. */
    public static native String unknownText();

    /** With {@link #textOperand}, what the host needs to rebuild a message, which may be null. */
    public static native long textNumber(String text);

    public static native long textOperand(String text);

    /** The string that has this number and operand. */
    public static native String text(int number, long operand);
}
