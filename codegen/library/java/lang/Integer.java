package java.lang;

import bc2cl.device.Digits;
import bc2cl.device.OpenCL;

/** The box of an {@code int}, and its functions. */
public final class Integer extends Number implements Comparable<Integer> {
    public static final int MIN_VALUE = 1 << 31;

    public static final int MAX_VALUE = ~MIN_VALUE;

    public static final int SIZE = 32;

    private final int value;

    public Integer(int value) {
        this.value = value;
    }

    public static Integer valueOf(int value) {
        return new Integer(value);
    }

    public int intValue() {
        return value;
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
        return other instanceof Integer && value == ((Integer) other).value;
    }

    public int hashCode() {
        return hashCode(value);
    }

    public static int hashCode(int value) {
        return value;
    }

    public int compareTo(Integer other) {
        return compare(value, other.value);
    }

    public static int compare(int x, int y) {
        return x < y ? -1 : x > y ? 1 : 0;
    }

    public static String toString(int value) {
        return String.valueOf(value);
    }

    public String toString() {
        return toString(value);
    }

    public static int sum(int x, int y) {
        return x + y;
    }

    public static int min(int x, int y) {
        return Math.min(x, y);
    }

    public static int max(int x, int y) {
        return Math.max(x, y);
    }

    public static int signum(int x) {
        return compare(x, 0);
    }

    public static int compareUnsigned(int x, int y) {
        return compare(x ^ MIN_VALUE, y ^ MIN_VALUE);
    }

    public static int divideUnsigned(int x, int y) {
        refuseZero(y);
        return OpenCL.int_divide_unsigned(x, y);
    }

    public static int remainderUnsigned(int x, int y) {
        refuseZero(y);
        return OpenCL.int_remainder_unsigned(x, y);
    }

    private static void refuseZero(int divisor) {
        if (divisor == 0) {
            throw new ArithmeticException("/ by zero");
        }
    }

    public static int bitCount(int x) {
        return OpenCL.popcount(x);
    }

    public static int numberOfLeadingZeros(int x) {
        return OpenCL.clz(x);
    }

    public static int numberOfTrailingZeros(int x) {
        return bitCount(~x & (x - 1));
    }

    public static int highestOneBit(int x) {
        return x & MIN_VALUE >>> numberOfLeadingZeros(x);
    }

    public static int lowestOneBit(int x) {
        return x & -x;
    }

    public static int rotateLeft(int x, int distance) {
        return OpenCL.rotate(x, distance);
    }

    public static int rotateRight(int x, int distance) {
        return OpenCL.rotate(x, -distance);
    }

    public static int compress(int x, int mask) {
        int packed = 0;
        int place = 1;
        for (int rest = mask; rest != 0; rest &= rest - 1) {
            packed |= (x & rest & -rest) != 0 ? place : 0;
            place <<= 1;
        }
        return packed;
    }

    public static int expand(int x, int mask) {
        int spread = 0;
        int place = 1;
        for (int rest = mask; rest != 0; rest &= rest - 1) {
            spread |= (x & place) != 0 ? rest & -rest : 0;
            place <<= 1;
        }
        return spread;
    }

    public static String toHexString(int value) {
        return Digits.unsigned(toUnsignedLong(value), 4);
    }

    public static String toBinaryString(int value) {
        return Digits.unsigned(toUnsignedLong(value), 1);
    }

    public static long toUnsignedLong(int x) {
        return x & 0xffffffffL;
    }

    public static int reverseBytes(int x) {
        return rotateLeft(x, 8) & 0x00ff00ff | rotateLeft(x, 24) & 0xff00ff00;
    }

    public static int reverse(int x) {
        int pairs = x >>> 1 & 0x55555555 | x << 1 & 0xaaaaaaaa;
        int nibbles = pairs >>> 2 & 0x33333333 | pairs << 2 & 0xcccccccc;
        return reverseBytes(nibbles >>> 4 & 0x0f0f0f0f | nibbles << 4 & 0xf0f0f0f0);
    }
}
