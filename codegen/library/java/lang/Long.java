package java.lang;

import bc2cl.device.Digits;
import bc2cl.device.OpenCL;

/** The box of a {@code long}, and its functions. */
public final class Long extends Number implements Comparable<Long> {
    public static final long MIN_VALUE = 1L << 63;

    public static final long MAX_VALUE = ~MIN_VALUE;

    public static final int SIZE = 64;

    private final long value;

    public Long(long value) {
        this.value = value;
    }

    public static Long valueOf(long value) {
        return new Long(value);
    }

    public int intValue() {
        return (int) value;
    }

    public long longValue() {
        return value;
    }

    public float floatValue() {
        return value;
    }

    public double doubleValue() {
        return value;
    }

    public boolean equals(Object other) {
        return other instanceof Long && value == ((Long) other).value;
    }

    public int hashCode() {
        return hashCode(value);
    }

    public static int hashCode(long value) {
        return (int) value ^ (int) (value >> 32);
    }

    public int compareTo(Long other) {
        return compare(value, other.value);
    }

    public static int compare(long x, long y) {
        return x < y ? -1 : x > y ? 1 : 0;
    }

    public static String toString(long value) {
        return String.valueOf(value);
    }

    public String toString() {
        return toString(value);
    }

    public static long sum(long x, long y) {
        return x + y;
    }

    public static long min(long x, long y) {
        return Math.min(x, y);
    }

    public static long max(long x, long y) {
        return Math.max(x, y);
    }

    public static int signum(long x) {
        return compare(x, 0);
    }

    public static int compareUnsigned(long x, long y) {
        return compare(x ^ MIN_VALUE, y ^ MIN_VALUE);
    }

    public static long divideUnsigned(long x, long y) {
        refuseZero(y);
        return OpenCL.long_divide_unsigned(x, y);
    }

    public static long remainderUnsigned(long x, long y) {
        refuseZero(y);
        return OpenCL.long_remainder_unsigned(x, y);
    }

    private static void refuseZero(long divisor) {
        if (divisor == 0) {
            throw new ArithmeticException("/ by zero");
        }
    }

    public static int bitCount(long x) {
        return (int) OpenCL.popcount(x);
    }

    public static int numberOfLeadingZeros(long x) {
        return (int) OpenCL.clz(x);
    }

    public static int numberOfTrailingZeros(long x) {
        return bitCount(~x & (x - 1));
    }

    public static long highestOneBit(long x) {
        return x & MIN_VALUE >>> numberOfLeadingZeros(x);
    }

    public static long lowestOneBit(long x) {
        return x & -x;
    }

    public static long rotateLeft(long x, int distance) {
        return OpenCL.rotate(x, distance);
    }

    public static long rotateRight(long x, int distance) {
        return OpenCL.rotate(x, -distance);
    }

    public static long compress(long x, long mask) {
        long packed = 0;
        long place = 1;
        for (long rest = mask; rest != 0; rest &= rest - 1) {
            packed |= (x & rest & -rest) != 0 ? place : 0;
            place <<= 1;
        }
        return packed;
    }

    public static long expand(long x, long mask) {
        long spread = 0;
        long place = 1;
        for (long rest = mask; rest != 0; rest &= rest - 1) {
            spread |= (x & place) != 0 ? rest & -rest : 0;
            place <<= 1;
        }
        return spread;
    }

    public static String toHexString(long value) {
        return Digits.unsigned(value, 4);
    }

    public static String toBinaryString(long value) {
        return Digits.unsigned(value, 1);
    }

    public static long reverseBytes(long x) {
        return (long) Integer.reverseBytes((int) x) << 32
                | Integer.reverseBytes((int) (x >> 32)) & 0xffffffffL;
    }

    public static long reverse(long x) {
        return (long) Integer.reverse((int) x) << 32
                | Integer.reverse((int) (x >> 32)) & 0xffffffffL;
    }
}
