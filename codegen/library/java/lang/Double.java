package java.lang;

import bc2cl.device.FromJdk;
import bc2cl.device.Intrinsics;
import bc2cl.device.OpenCL;

/** The box of a {@code double}, and its functions. */
public final class Double extends Number implements Comparable<Double> {
    public static final double POSITIVE_INFINITY = 1.0 / 0;

    public static final double NEGATIVE_INFINITY = -1.0 / 0;

    public static final double NaN = 0.0 / 0;

    public static final double MIN_VALUE = 0x1p-1074;

    private final double value;

    public Double(double value) {
        this.value = value;
    }

    public static Double valueOf(double value) {
        return new Double(value);
    }

    public int intValue() {
        return (int) value;
    }

    public long longValue() {
        return (long) value;
    }

    public float floatValue() {
        return (float) value;
    }

    public double doubleValue() {
        return value;
    }

    public boolean equals(Object other) {
        return other instanceof Double
                && doubleToLongBits(value) == doubleToLongBits(((Double) other).value);
    }

    public int hashCode() {
        return hashCode(value);
    }

    public static int hashCode(double value) {
        return Long.hashCode(doubleToLongBits(value));
    }

    public int compareTo(Double other) {
        return compare(value, other.value);
    }

    public static int compare(double x, double y) {
        return Long.compare(rank(x), rank(y));
    }

    @FromJdk
    public static native String toString(double value);

    public String toString() {
        return Intrinsics.buildsStrings() ? toString(value) : Intrinsics.unknownText();
    }

    public static double sum(double x, double y) {
        return x + y;
    }

    public static double min(double x, double y) {
        return Math.min(x, y);
    }

    public static double max(double x, double y) {
        return Math.max(x, y);
    }

    public static boolean isNaN(double x) {
        return x != x;
    }

    public boolean isNaN() {
        return isNaN(value);
    }

    public static boolean isInfinite(double x) {
        return OpenCL.fabs(x) == POSITIVE_INFINITY;
    }

    public boolean isInfinite() {
        return isInfinite(value);
    }

    public static boolean isFinite(double x) {
        return OpenCL.fabs(x) < POSITIVE_INFINITY;
    }

    public static long doubleToRawLongBits(double x) {
        return OpenCL.as_long(x);
    }

    public static long doubleToLongBits(double x) {
        return x != x ? 0x7ff8000000000000L : OpenCL.as_long(x);
    }

    public static double longBitsToDouble(long bits) {
        return OpenCL.as_double(bits);
    }

    /** An integer that sorts as the number does, with -0 below 0 and NaN above all. */
    private static long rank(double x) {
        long bits = doubleToLongBits(x);
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }
}
