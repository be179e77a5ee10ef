package bc2cl.device;

import static bc2cl.device.OpenCL.as_double;
import static bc2cl.device.OpenCL.as_long;

/**
 * The little arithmetic on doubles that the library needs for programs that have only floats. It
 * is done in integers, and has the JVM's bits.
 */
public final class SoftDoubles {
    private static final long INFINITY = 0x7ffL << 52;

    private SoftDoubles() {}

    /** The factor is positive and finite. */
    public static double product(double x, double factor) {
        if (x == 0 || !Double.isFinite(x)) {
            return x;
        }
        long left = significandOf(x) << 10;
        long right = significandOf(factor) << 10;
        return nearest(as_long(x), OpenCL.mul_hi(left, right) | (left * right != 0 ? 1 : 0),
                exponentOf(x) + exponentOf(factor) + 44);
    }

    /** The number is finite, and the scale within a few thousand of zero. */
    public static double scalb(double x, int scale) {
        return nearest(as_long(x), significandOf(x), exponentOf(x) + scale);
    }

    private static long significandOf(double x) {
        long bits = as_long(x);
        return bits & (1L << 52) - 1 | ((bits & INFINITY) != 0 ? 1L << 52 : 0);
    }

    /** The power of two by which the significand is multiplied. */
    private static int exponentOf(double x) {
        return Math.max(Math.getExponent(x), -1022) - 52;
    }

    /** Rounds significand * 2^exponent, ties to even. Only the top bit of the sign counts. */
    private static double nearest(long sign, long significand, int exponent) {
        int zeros = Long.numberOfLeadingZeros(significand);
        int top = 63 - zeros + exponent;
        int dropped = 10 + Math.max(-1022 - top, 0);
        long aligned = significand << zeros - 1;
        long kept = aligned >>> dropped;
        long rest = aligned << 64 - dropped | kept & 1;
        kept += rest < 0 && rest != Long.MIN_VALUE ? 1 : 0;
        long bits = significand == 0 || dropped > 63 ? 0
                : top > 1023 ? INFINITY : ((long) Math.max(top + 1022, 0) << 52) + kept;
        return as_double(bits | sign & Long.MIN_VALUE);
    }
}
