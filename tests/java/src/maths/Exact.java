package maths;

import static java.math.BigDecimal.ONE;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Elementary functions to 30 digits or more, from their Taylor series. */
final class Exact {
    private static final MathContext DIGITS = new MathContext(40);
    /** Enough to reduce the largest double. */
    private static final MathContext ALL_DIGITS = new MathContext(400);
    private static final BigDecimal TWO = BigDecimal.valueOf(2);

    static final BigDecimal HALF_PI = oddSeries(ONE.divide(of(5)), -1, ALL_DIGITS).multiply(of(8))
            .subtract(oddSeries(ONE.divide(of(239), ALL_DIGITS), -1, ALL_DIGITS).multiply(TWO));
    private static final BigDecimal TWO_OVER_PI = ONE.divide(HALF_PI, ALL_DIGITS);
    private static final BigDecimal LN2 = logNearOne(TWO);
    private static final BigDecimal LN10 = log(10);

    private Exact() {
    }

    static BigDecimal of(double x) {
        return new BigDecimal(x);
    }

    /** How far off a finite result is, in units of the last place at the exact one. */
    static double ulps(double result, BigDecimal exact) {
        double near = Math.min(Math.abs(exact.doubleValue()), Double.MAX_VALUE);
        double unit = Math.ulp(exact.abs().compareTo(of(near)) < 0 ? Math.nextDown(near) : near);
        return of(result).subtract(exact).abs().divide(of(unit), MathContext.DECIMAL32)
                .doubleValue();
    }

    static BigDecimal exp(BigDecimal x) {
        int doublings = (int) (x.doubleValue() / Math.log(2));
        BigDecimal rest = x.subtract(LN2.multiply(of(doublings)), DIGITS);
        return factorialSeries(ONE, 0, rest, 1).multiply(TWO.pow(doublings, DIGITS), DIGITS);
    }

    static BigDecimal log(double x) {
        int doublings = (int) Math.rint(Math.log(x) / Math.log(2));
        return logNearOne(of(Math.scalb(x, -doublings))).add(LN2.multiply(of(doublings)), DIGITS);
    }

    static BigDecimal log10(double x) {
        return log(x).divide(LN10, DIGITS);
    }

    /** The exponent is whole if the base is negative. */
    static BigDecimal pow(double x, double y) {
        BigDecimal size = exp(log(Math.abs(x)).multiply(of(y), DIGITS));
        return x < 0 && y % 2 != 0 ? size.negate() : size;
    }

    static BigDecimal hypot(double x, double y) {
        BigDecimal square = of(x).round(DIGITS).pow(2).add(of(y).round(DIGITS).pow(2), DIGITS);
        BigDecimal root = of(Math.max(Math.abs(x), Math.abs(y))).round(DIGITS);
        for (int step = 0; step < 7; step++) {
            root = root.add(square.divide(root, DIGITS)).divide(TWO, DIGITS);
        }
        return root;
    }

    /** The sine of x plus some quarter turns. */
    static BigDecimal sin(double x, int quarters) {
        BigDecimal whole = of(x).multiply(TWO_OVER_PI).setScale(0, RoundingMode.HALF_EVEN);
        BigDecimal rest = of(x).subtract(whole.multiply(HALF_PI), DIGITS);
        int quadrant = whole.toBigInteger().intValue() + quarters;
        BigDecimal step = rest.multiply(rest, DIGITS).negate();
        BigDecimal size = factorialSeries(quadrant % 2 == 0 ? rest : ONE, ~quadrant & 1, step, 2);
        return (quadrant & 2) == 0 ? size : size.negate();
    }

    static BigDecimal tan(double x) {
        return sin(x, 0).divide(sin(x, 1), DIGITS);
    }

    private static BigDecimal logNearOne(BigDecimal x) {
        return oddSeries(x.subtract(ONE).divide(x.add(ONE), DIGITS), 1, DIGITS).multiply(TWO);
    }

    /** Each term is the last times the step, over the next one or two factors of a factorial. */
    private static BigDecimal factorialSeries(
            BigDecimal first, int degree, BigDecimal step, int stride) {
        BigDecimal sum = first;
        BigDecimal term = first;
        for (int n = degree + 1; counts(term, sum, DIGITS); n += stride) {
            term = term.multiply(step).divide(of(stride == 1 ? n : n * (n + 1)), DIGITS);
            sum = sum.add(term, DIGITS);
        }
        return sum;
    }

    /** The arc tangent if the sign is -1, and the hyperbolic one if it is 1. */
    private static BigDecimal oddSeries(BigDecimal x, int sign, MathContext digits) {
        BigDecimal step = x.multiply(x, digits).multiply(of(sign));
        BigDecimal sum = x;
        BigDecimal power = x;
        for (int n = 3; counts(power, sum, digits); n += 2) {
            power = power.multiply(step, digits);
            sum = sum.add(power.divide(of(n), digits), digits);
        }
        return sum;
    }

    private static boolean counts(BigDecimal term, BigDecimal sum, MathContext digits) {
        return term.signum() != 0 && sum.precision() - sum.scale()
                - (term.precision() - term.scale()) < digits.getPrecision();
    }
}
