package bc2cl.device.maths;

import static bc2cl.device.OpenCL.fabs;
import static bc2cl.device.maths.Exponential.LN2_HEAD;
import static bc2cl.device.maths.Exponential.LN2_TAIL;

import bc2cl.device.Routine;

/**
 * Logarithms. With x = 2^k (1 + f) for a whole k and a small f, ln x is k ln 2 + ln(1 + f). The
 * second term is an odd series in s = f / (2 + f): 2 s + 2/3 s^3 + 2/5 s^5 and so on.
 */
public final class Logarithm {
    private static final double SERIES_1 = 0x1.5555555555593p-1;
    private static final double SERIES_2 = 0x1.999999997fa04p-2;
    private static final double SERIES_3 = 0x1.2492494229359p-2;
    private static final double SERIES_4 = 0x1.c71c51d8e78afp-3;
    private static final double SERIES_5 = 0x1.7466496cb03dep-3;
    private static final double SERIES_6 = 0x1.39a09d078c69fp-3;
    private static final double SERIES_7 = 0x1.2f112df3e5244p-3;

    private Logarithm() {}

    @Routine
    public static double log(double x) {
        double significand = Bits.significand(x);
        boolean halves = significand >= 0x1.6a09cp0;
        double k = Bits.exponent(x) + (halves ? 1.0 : 0.0);
        double f = significand * (halves ? 0.5 : 1) - 1;
        double s = f / (2 + f);
        double square = s * s;
        double fourth = square * square;
        double series =
                square * (SERIES_1 + fourth * (SERIES_3 + fourth * (SERIES_5 + fourth * SERIES_7)))
                + fourth * (SERIES_2 + fourth * (SERIES_4 + fourth * SERIES_6));

        // Three ways to find by how much the result falls short of k LN2_HEAD + f.
        double tail = k * LN2_TAIL;
        double halfSquare = 0.5 * f * f;
        double forLargeF = halfSquare - (s * (halfSquare + series) + tail);
        double forSmallF = s * (f - series) - tail;
        double forTinyF = f * f * (0.5 - 1.0 / 3 * f) - tail;
        double shortfall =
                significand >= 0x1.6147ap0 & significand < 0x1.6b852p0 ? forLargeF : forSmallF;
        shortfall = f >= -0x1p-20 & f < 0x1p-20 ? forTinyF : shortfall;
        return unlessSpecial(x, k * LN2_HEAD - (shortfall - f));
    }

    @Routine
    public static double log1p(double x) {
        double whole = x < 0x1p53 ? 1 + x : x;
        double significand = Bits.significand(whole);
        boolean halves = significand >= 0x1.6a09ep0;
        boolean isReduced = x > -0x1.2bec4p-2 & x < 0x1.a827ap-2;
        double k = 0;
        double f = x;
        double tail = 0;
        if (!isReduced) {
            k = Bits.exponent(whole) + (halves ? 1.0 : 0.0);
            f = significand * (halves ? 0.5 : 1) - 1;
            double lostOfOne = 1 - (whole - x);
            double lostOfX = x - (whole - 1);
            double share = (whole >= 2 ? lostOfOne : lostOfX) / whole;
            tail = k * LN2_TAIL + (x < 0x1p53 & k != 0 ? share : 0);
        }
        double s = f / (2 + f);
        double square = s * s;
        double series = SERIES_5 + square * (SERIES_6 + square * SERIES_7);
        series = SERIES_2 + square * (SERIES_3 + square * (SERIES_4 + square * series));
        series = square * (SERIES_1 + square * series);

        double halfSquare = 0.5 * f * f;
        double forAnyF = halfSquare - (s * (halfSquare + series) + tail);
        double forTinyF = halfSquare * (1 - 2.0 / 3 * f) - tail;
        double shortfall = !isReduced & f >= -0x1.8p-20 & f < 0x1p-20 ? forTinyF : forAnyF;
        double result = k * LN2_HEAD - (shortfall - f);
        double quadratic = x - x * x * 0.5;
        return unlessSpecial(whole, fabs(x) < 0x1p-29 ? quadratic : result);
    }

    @Routine
    public static double strictLog10(double x) {
        double k = Bits.exponent(x) + (x < 1 ? 1.0 : 0.0);
        double rest = 0x1.bcb7b1526e50ep-2 * log(Bits.significand(x) * (x < 1 ? 0.5 : 1));
        return unlessSpecial(x, k * 0x1.9fef311f12b36p-42 + rest + k * 0x1.34413509f6p-2);
    }

    /** {@link #strictLog10} can be 2 ulp off, where {@code Math} allows 1. */
    @Routine
    public static double log10(double x) {
        Sum log10OfTwo = new Sum(0x1.34413509f79ffp-2, -0x1.9dc1da994fd21p-59);
        return unlessSpecial(x, log2(x).times(log10OfTwo).rounded());
    }

    /**
     * Of a positive, finite number, to about 64 bits and with a short head. Here the significand is
     * measured from a centre of 1 or 1.5, whichever makes s less.
     */
    static Sum log2(double x) {
        double significand = Bits.significand(x);
        boolean halves = significand >= 0x1.bb67ap0;
        boolean isMiddle = significand >= 0x1.3988fp0 & !halves;
        double k = Bits.exponent(x) + (halves ? 1.0 : 0.0);
        Sum series = oddSeries(significand * (halves ? 0.5 : 1), isMiddle ? 1.5 : 1);

        // The factor is 2 / (3 ln 2), and the terms that depend on the centre are its logarithm.
        double head = 0x1.ec709ep-1 * series.head;
        double tail = -0x1.e2fe0145b01f5p-28 * series.head + series.tail * 0x1.ec709dc3a03fdp-1
                + (isMiddle ? 0x1.cfdeb43cfd006p-27 : 0);
        double ofCentre = isMiddle ? 0x1.2b8034p-1 : 0;
        double total = Bits.leading(head + tail + ofCentre + k);
        return new Sum(total, tail - (total - k - ofCentre - head));
    }

    /** 3/2 ln(x / centre), as s (3 + s^2 + 3/5 s^4 and so on). */
    private static Sum oddSeries(double x, double centre) {
        double distance = x - centre;
        double reciprocal = 1 / (x + centre);
        double s = distance * reciprocal;
        double head = Bits.leading(s);
        double divisorHead = shortSum(x, centre);
        double divisorTail = x - (divisorHead - centre);
        double tail = reciprocal * (distance - head * divisorHead - head * divisorTail);

        double square = s * s;
        double sum = 0x1.d864a93c9db65p-3 + square * 0x1.a7e284a454eefp-3;
        sum = 0x1.17460a91d4101p-2 + square * sum;
        sum = 0x1.55555518f264dp-2 + square * sum;
        sum = 0x1.b6db6db6fabffp-2 + square * sum;
        sum = 0x1.3333333333303p-1 + square * sum;
        double rest = square * square * sum + tail * (head + s);
        double factorHead = Bits.leading(3 + head * head + rest);
        double factorTail = rest - (factorHead - 3 - head * head);
        return new Sum(head * factorHead, tail * factorHead + factorTail * s).withShortHead();
    }

    /** Roughly x + centre, in 21 bits. It is added up in the bits, and so is cruder below 1. */
    private static double shortSum(double x, double centre) {
        long halved = (Bits.of(x) >>> 1) + (Bits.of(centre) >>> 1);
        return Bits.leading(Bits.toDouble(halved + (1L << 52)));
    }

    private static double unlessSpecial(double x, double logarithm) {
        double ofOthers = x == 0 ? -Bits.INFINITY : Double.NaN;
        double ofPositive = x < Bits.INFINITY ? logarithm : x;
        return x > 0 ? ofPositive : ofOthers;
    }
}
