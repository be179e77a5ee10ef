package bc2cl.device.maths;

import static bc2cl.device.OpenCL.fabs;
import static bc2cl.device.OpenCL.fma;

import bc2cl.device.Routine;

/** Powers of e. With x = k ln 2 + r for a whole k and a small r, e^x is 2^k e^r. */
public final class Exponential {
    /** The head of ln 2 ends in zeros, so that its product with any k is exact. */
    static final double LN2_HEAD = 0x1.62e42feep-1;

    static final double LN2_TAIL = 0x1.a39ef35793c76p-33;

    static final double LOG2_OF_E = 0x1.71547652b82fep0;

    /** Beyond this size every result has overflowed or vanished. */
    private static final double LARGEST_ARGUMENT = 1000;

    private Exponential() {}

    /** Unlike {@link #strictExp}, it needs no division. */
    @Routine
    public static double exp(double argument) {
        double x = Bits.limit(argument, LARGEST_ARGUMENT);
        double k = Bits.nearest(LOG2_OF_E * x);
        return Bits.scale(expOfSmall(new Sum(fma(k, -LN2_HEAD, x), k * -LN2_TAIL)), k);
    }

    @Routine
    public static double strictExp(double argument) {
        double x = Bits.limit(argument, LARGEST_ARGUMENT);
        double k = doublings(x);
        double head = x - k * LN2_HEAD;
        double excess = k * LN2_TAIL;
        double r = head - excess;
        double c = rationalTerm(r);
        double power = Bits.scale(1 - (excess - r * c / (2 - c) - head), k);
        double linear = 1 + x;
        return fabs(x) < 0x1p-28 ? linear : power;
    }

    /** The c for which e^r = 1 + r + r c / (2 - c). */
    static double rationalTerm(double r) {
        double square = r * r;
        double sum = -0x1.bbd41c5d26bf1p-20 + square * 0x1.6376972bea4d0p-25;
        sum = 0x1.1566aaf25de2cp-14 + square * sum;
        sum = -0x1.6c16c16bebd93p-9 + square * sum;
        sum = 0x1.555555555553ep-3 + square * sum;
        return r - square * sum;
    }

    @Routine
    public static double expm1(double argument) {
        double x = Bits.limit(argument, LARGEST_ARGUMENT);
        double k = doublings(x);
        double head = x - k * LN2_HEAD;
        double excess = k * LN2_TAIL;
        double r = head - excess;
        double halfSquare = r * (0.5 * r);
        double correction = cubicCorrection(r, halfSquare);
        if (k == 0) {
            double result = r - (r * correction - halfSquare);
            return fabs(x) < 0x1p-54 ? x : result;
        }
        double lost = head - r - excess;
        return scaleAndSubtractOne(r, r * (correction - lost) - lost - halfSquare, k);
    }

    /** The c for which e^r - 1 = r + r^2 / 2 - r c. */
    private static double cubicCorrection(double r, double halfSquare) {
        double sum = 0x1.0cfca86e65239p-18 + halfSquare * -0x1.afdb76e09c32dp-23;
        sum = -0x1.4ce199eaadbb7p-14 + halfSquare * sum;
        sum = 0x1.a01a019fe5585p-10 + halfSquare * sum;
        sum = -0x1.11111111110f4p-5 + halfSquare * sum;
        sum = 1 + halfSquare * sum;
        double t = 3 - sum * (0.5 * r);
        return halfSquare * ((sum - t) / (6 - r * t));
    }

    /** 2^k (1 + r - shortfall) - 1, with the terms added in the order that loses least. */
    private static double scaleAndSubtractOne(double r, double shortfall, double k) {
        double growth = r - shortfall;
        if (k == -1) {
            return 0.5 * growth - 0.5;
        }
        if (k == 1) {
            double shrunk = 2 * (r + 0.5 - shortfall);
            double grown = 1 + 2 * growth;
            return r < -0.25 ? shrunk : grown;
        }
        if (k < 0 | k > 56) {
            return Bits.scale(1 + growth, k) - 1;
        }
        double unit = Bits.powerOfTwo(-k);
        double forSmallK = 1 - unit + growth;
        double forLargeK = r - (shortfall + unit) + 1;
        return (k < 20 ? forSmallK : forLargeK) * Bits.powerOfTwo(k);
    }

    /** The k of x. Halves round away from zero. */
    private static double doublings(double x) {
        double count = Bits.timesSign(Bits.floor(LOG2_OF_E * fabs(x) + 0.5), x);
        return fabs(x) < 0x1.62e43p-2 ? 0 : count;
    }

    /**
     * e^r for an r of up to ln 2 / 2, within 0.55 ulp. Rounding errors could make the result fall
     * as r rises by far less than an ulp, as it does in a power with a small exponent. So the
     * series is summed for a multiple of 2^-20, and the rest of r enters by steps that keep order.
     */
    static double expOfSmall(Sum r) {
        double coarse = r.head + 0x1.8p32 - 0x1.8p32;
        double fine = r.head - coarse + r.tail;
        double square = coarse * coarse;
        double odd = fma(square, 1.0 / 6_227_020_800L, 1.0 / 39_916_800);
        odd = fma(square, odd, 1.0 / 362_880);
        odd = fma(square, odd, 1.0 / 5040);
        odd = fma(square, odd, 1.0 / 120);
        odd = fma(square, odd, 1.0 / 6);
        double even = fma(square, 1.0 / 87_178_291_200L, 1.0 / 479_001_600);
        even = fma(square, even, 1.0 / 3_628_800);
        even = fma(square, even, 1.0 / 40_320);
        even = fma(square, even, 1.0 / 720);
        even = fma(square, even, 1.0 / 24);
        double exactTerms = fma(square, 0.5, 1 + coarse);
        double otherTerms = square * coarse * fma(coarse, even, odd);
        double growth = fma(0.5 * fine, fine, fine);
        return exactTerms + fma(exactTerms + otherTerms, growth, otherTerms);
    }
}
