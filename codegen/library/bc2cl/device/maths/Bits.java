package bc2cl.device.maths;

import bc2cl.device.OpenCL;

/** Exact operations on doubles. They call nothing of a driver's maths library. */
final class Bits {
    static final double INFINITY = Double.POSITIVE_INFINITY;

    static final double MIN_NORMAL = 0x1p-1022;

    /** Adding this rounds a number below 2^51, and leaves it in the lowest bits of the sum. */
    private static final double ROUNDER = 0x1.8p52;

    private Bits() {}

    static long of(double x) {
        return OpenCL.as_long(x);
    }

    static double toDouble(long bits) {
        return OpenCL.as_double(bits);
    }

    /** The first 21 significant bits, so that a product of two such numbers is exact. */
    static double leading(double x) {
        return toDouble(of(x) & -1L << 32);
    }

    /** Negates x if the sign bit of the other number is set. */
    static double timesSign(double x, double signed) {
        return toDouble(of(x) ^ of(signed) & Long.MIN_VALUE);
    }

    /** A NaN stays one. */
    static double limit(double x, double size) {
        double capped = x > size ? size : x;
        double least = -size;
        return capped < least ? least : capped;
    }

    /** The nearest whole number to one below 2^51. */
    static double nearest(double x) {
        return x + ROUNDER - ROUNDER;
    }

    /** The floor of a number below 2^51. */
    static double floor(double x) {
        double near = nearest(x);
        return near - (near > x ? 1.0 : 0.0);
    }

    /** The lowest bits of the result are those of the whole number. */
    static long lowBits(double whole) {
        return of(whole + ROUNDER);
    }

    /** For exponents from -1022 to 1023. */
    static double powerOfTwo(double exponent) {
        return toDouble(of(exponent + (ROUNDER + 1023)) << 52);
    }

    /** Multiplies a number near 1 by a power of two, from -2000 to 2000, with one rounding. */
    static double scale(double x, double exponent) {
        double half = nearest(0.5 * exponent);
        return x * powerOfTwo(half) * powerOfTwo(exponent - half);
    }

    /** Of a positive number, which may be subnormal. */
    static double exponent(double x) {
        double biased = toDouble(of(normal(x)) >>> 52 | of(ROUNDER));
        return biased - (x < MIN_NORMAL ? ROUNDER + 1023 + 54 : ROUNDER + 1023);
    }

    /** What is left of a positive number without its exponent: at least 1, and less than 2. */
    static double significand(double x) {
        return toDouble(of(normal(x)) & (1L << 52) - 1 | of(1));
    }

    /** Multiplies a subnormal number by 2^54. */
    static double normal(double x) {
        return x * (x < MIN_NORMAL ? 0x1p54 : 1);
    }
}
