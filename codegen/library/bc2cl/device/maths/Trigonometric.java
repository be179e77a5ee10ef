package bc2cl.device.maths;

import static bc2cl.device.OpenCL.fabs;

import bc2cl.device.Routine;

/** The sine, cosine and tangent, from polynomials in the rest of an {@link Angle}. */
public final class Trigonometric {
    private Trigonometric() {}

    @Routine
    public static double sin(double x) {
        return Bits.timesSign(sineOfPositive(fabs(x), 0, false), x);
    }

    @Routine
    public static double strictSin(double x) {
        return Bits.timesSign(sineOfPositive(fabs(x), 0, true), x);
    }

    @Routine
    public static double cos(double x) {
        return sineOfPositive(fabs(x), 1, false);
    }

    @Routine
    public static double strictCos(double x) {
        return sineOfPositive(fabs(x), 1, true);
    }

    /** {@link #strictTan} can just exceed the 1 ulp that {@code Math} allows. */
    @Routine
    public static double tan(double x) {
        return Bits.timesSign(tangentOfPositive(fabs(x), false), x);
    }

    @Routine
    public static double strictTan(double x) {
        return Bits.timesSign(tangentOfPositive(fabs(x), true), x);
    }

    /** The sine of x plus some quarter turns. */
    private static double sineOfPositive(double x, long quarters, boolean isStrict) {
        if (isHuge(x, isStrict)) {
            return sinOfHuge(x, quarters);
        }
        return sine(reduce(x, isStrict), quarters, isStrict & x < Angle.SMALL);
    }

    private static double tangentOfPositive(double x, boolean isStrict) {
        if (isHuge(x, isStrict)) {
            return tanOfHuge(x, isStrict);
        }
        return tangent(reduce(x, isStrict), isStrict);
    }

    /** An infinity is not huge: the usual reduction makes a NaN of it. */
    private static boolean isHuge(double x, boolean isStrict) {
        return x >= (isStrict ? Angle.STRICT_HUGE : Angle.HUGE) & x < Bits.INFINITY;
    }

    private static Angle reduce(double x, boolean isStrict) {
        return isStrict ? Angle.strictReduce(x) : Angle.reduce(x);
    }

    @Routine(rare = true)
    private static double sinOfHuge(double x, long quarters) {
        return sine(HugeAngle.reduce(x), quarters, false);
    }

    @Routine(rare = true)
    private static double tanOfHuge(double x, boolean isStrict) {
        return tangent(HugeAngle.reduce(x), isStrict);
    }

    private static double sine(Angle angle, long furtherQuarters, boolean isUnreduced) {
        long quarters = angle.quarters + furtherQuarters;
        double value = (quarters & 1) == 0 ? sineOfRest(angle.rest, isUnreduced)
                                           : cosineOfRest(angle.rest);
        return Bits.timesSign(value, Bits.toDouble(quarters << 62));
    }

    private static double sineOfRest(Sum rest, boolean isUnreduced) {
        double x = rest.head;
        double square = x * x;
        double cube = square * x;
        double sum = -0x1.ae5e68a2b9cebp-26 + square * 0x1.5d93a5acfd57cp-33;
        sum = 0x1.71de357b1fe7dp-19 + square * sum;
        sum = -0x1.a01a019c161d5p-13 + square * sum;
        sum = 0x1.111111110f8a6p-7 + square * sum;
        double first = -0x1.5555555555549p-3;
        double withoutTail = cube * (first + square * sum);
        double withTail = cube * first - (square * (0.5 * rest.tail - cube * sum) - rest.tail);
        double sine = x + (isUnreduced ? withoutTail : withTail);
        return fabs(x) < 0x1p-27 ? x : sine;
    }

    private static double cosineOfRest(Sum rest) {
        double x = rest.head;
        double square = x * x;
        double sum = 0x1.1ee9ebdb4b1c4p-29 + square * -0x1.8fae9be8838d4p-37;
        sum = -0x1.27e4f809c52adp-22 + square * sum;
        sum = 0x1.a01a019cb1590p-16 + square * sum;
        sum = -0x1.6c16c16c15177p-10 + square * sum;
        sum = 0x1.555555555554cp-5 + square * sum;
        // The shift is near x^2 / 2, and comes off both that and 1 without error.
        double quarter = 0.25 * Bits.leading(fabs(x));
        double shift = fabs(x) >= 0x1.90001p-1 ? 0.28125 : quarter;
        shift = fabs(x) < 0x1.33333p-2 ? 0 : shift;
        return 1 - shift - (0.5 * square - shift - (square * (square * sum) - x * rest.tail));
    }

    /** After an odd number of quarter turns it is -1 over the tangent of the rest. */
    private static double tangent(Angle angle, boolean isStrict) {
        Sum rest = angle.rest;
        boolean isOdd = (angle.quarters & 1) != 0;
        // The polynomial is too coarse near pi / 4, so there the distance from that is used.
        boolean isReflected = fabs(rest.head) >= 0x1.59428p-1;
        double distance = Angle.HALF_PI / 2 - fabs(rest.head)
                + (Angle.HALF_PI_TAIL / 2 - Bits.timesSign(rest.tail, rest.head));
        Sum tangent = tangentOfRest(
                isReflected ? distance : rest.head, isReflected ? 0 : rest.tail, isStrict);
        double t = tangent.rounded();
        if (isReflected) {
            double one = isOdd ? -1.0 : 1.0;
            double size = one - 2 * (tangent.head - (t * t / (t + one) - tangent.tail));
            return Bits.timesSign(size, rest.head);
        }
        boolean isTiny = fabs(rest.head) < 0x1p-28;
        if (isOdd) {
            return negatedReciprocal(isTiny ? rest : tangent);
        }
        return isTiny ? rest.head : t;
    }

    private static Sum tangentOfRest(double x, double tail, boolean isStrict) {
        double square = x * x;
        double fourth = square * square;
        double cube = square * x;
        double even = 0x1.47e88a03792a6p-14 + fourth * -0x1.375cbdb605373p-16;
        even = 0x1.344d8f2f26501p-11 + fourth * even;
        even = 0x1.d6d22c9560328p-9 + fourth * even;
        even = 0x1.664f48406d637p-6 + fourth * even;
        even = 0x1.111111110fe7ap-3 + fourth * even;
        double odd = 0x1.2b80f32f0a7e9p-14 + fourth * 0x1.b2a7074bf7ad4p-16;
        odd = 0x1.026f71a8d1068p-12 + fourth * odd;
        odd = 0x1.7dbc8fee08315p-10 + fourth * odd;
        odd = 0x1.226e3e96e8493p-7 + fourth * odd;
        odd = 0x1.ba1ba1bb341fep-5 + fourth * odd;
        double higherTerms = tail + square * (cube * (even + square * odd) + tail);
        if (!isStrict) {
            // What the cube lost to rounding, and the next term of the tail's effect.
            higherTerms += 1.0 / 3 * (Sum.product(x, x).times(x).tail + 2 * fourth * tail);
        }
        return new Sum(x, higherTerms + 0x1.5555555555563p-2 * cube);
    }

    /** One step of Newton's method, on heads whose product is exact. */
    private static double negatedReciprocal(Sum x) {
        Sum split = x.withShortHead();
        double estimate = -1 / x.rounded();
        double head = Bits.leading(estimate);
        return head + estimate * (1 + head * split.head + head * split.tail);
    }
}
