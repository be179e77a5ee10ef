package bc2cl.device.maths;

import static bc2cl.device.OpenCL.fabs;

import bc2cl.device.OpenCL;
import bc2cl.device.Routine;

/** Powers. The size of x^y is 2^z, where z = y log2 |x| is found to more digits than a double's. */
public final class Power {
    private static final double LN2 = 0x1.62e42fefa39efp-1;

    /** Beyond a z of this size every result has overflowed or vanished. */
    private static final double LARGEST_Z = 1100;

    /** An exponent of this size takes z beyond that, for any x but 1. */
    private static final double LARGEST_EXPONENT = 0x1p70;

    private Power() {}

    @Routine
    public static double strictPow(double x, double exponent) {
        double size = fabs(x);
        double y = Bits.limit(exponent, LARGEST_EXPONENT);
        boolean isSteep = fabs(y) >= 0x1.00001p31 & size >= 0x1.fffffp-1 & size < 0x1.00001p0;
        Sum logarithm = isSteep ? log2NearOne(size - 1) : Logarithm.log2(size);
        double yHead = Bits.leading(y);
        Sum z = new Sum(yHead * logarithm.head, (y - yHead) * logarithm.head + y * logarithm.tail);
        return finish(x, exponent, z.rounded(), exp2(z));
    }

    /**
     * {@link #strictPow} can be hundreds of ulp off for an x near 1 and a y over 2^31, and is not
     * semi-monotonic. {@code Math} allows 1 ulp, and asks for that.
     */
    @Routine
    public static double pow(double x, double y) {
        Sum z = Logarithm.log2(fabs(x)).normalised().times(Bits.limit(y, LARGEST_EXPONENT));
        double k = Bits.nearest(z.head);
        Sum r = new Sum(z.head - k, z.tail).times(new Sum(LN2, 0x1.abc9e3b39803fp-56));
        return finish(x, y, z.head, Bits.scale(Exponential.expOfSmall(r), k));
    }

    /** log2(1 + f), for an f of up to 2^-20. */
    private static Sum log2NearOne(double f) {
        double shortfall = f * f * (0.5 - f * (1.0 / 3 - f * 0.25));
        double tail = f * 0x1.4ae0bf85ddf44p-26 - shortfall * Exponential.LOG2_OF_E;
        return new Sum(0x1.715476p0 * f, tail).withShortHead();
    }

    private static double exp2(Sum z) {
        double size = Bits.leading(fabs(z.rounded()));
        double whole = Bits.timesSign(Bits.floor(size + 0.5), z.rounded());
        double k = size > 0.5 ? whole : 0;
        Sum rest = new Sum(z.head - k, z.tail).withShortHead();
        Sum r = new Sum(rest.head * 0x1.62e43p-1,
                rest.tail * LN2 + rest.head * -0x1.05c610ca86c39p-29).normalised();
        double c = Exponential.rationalTerm(r.head);
        double shortfall = r.head * c / (c - 2) - (r.tail + r.head * r.tail);
        return Bits.scale(1 - (shortfall - r.head), k);
    }

    /** Gives x^y from 2^z, which means nothing if z is too large or an operand is special. */
    private static double finish(double x, double y, double z, double power) {
        boolean isPlain = x > 0 & x < Bits.INFINITY & fabs(z) < LARGEST_Z
                & fabs(y) < Bits.INFINITY & y != 2 & fabs(y) != 1 & y != 0.5;
        return isPlain ? power : special(x, y, z, power);
    }

    private static double special(double x, double y, double z, double power) {
        double size = fabs(x);
        double extreme = size > 1 == y > 0 ? Bits.INFINITY : 0;
        double result = size > 0 & size < Bits.INFINITY & fabs(z) < LARGEST_Z ? power : extreme;
        boolean isWhole = isWhole(y);
        double signed = Bits.timesSign(result, x);
        result = isWhole & !isWhole(0.5 * y) ? signed : result;
        boolean isUndefined = x != x | y != y | x < 0 & size < Bits.INFINITY & !isWhole
                | size == 1 & fabs(y) == Bits.INFINITY;
        result = isUndefined ? Double.NaN : result;
        result = y == 0 ? 1 : result;
        result = y == 1 ? x : result;
        result = y == 2 ? x * x : result;
        result = y == -1 ? 1 / x : result;
        return y == 0.5 & x > 0 ? OpenCL.sqrt(x) : result;
    }

    /** The infinities count as whole. */
    private static boolean isWhole(double x) {
        double size = fabs(x);
        return size >= 0x1p52 | size + 0x1p52 - 0x1p52 == size;
    }
}
