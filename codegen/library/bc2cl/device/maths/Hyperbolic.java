package bc2cl.device.maths;

import static bc2cl.device.OpenCL.fabs;
import static bc2cl.device.maths.Exponential.expm1;
import static bc2cl.device.maths.Exponential.strictExp;

import bc2cl.device.Routine;

/** The hyperbolic functions, from e^|x|, or from e^|x| - 1 where that keeps more digits. */
public final class Hyperbolic {
    /** From here on e^-x is too small to count beside e^x. */
    private static final double LARGE = 22;

    private Hyperbolic() {}

    @Routine
    public static double sinh(double x) {
        double size = fabs(x);
        if (size >= LARGE) {
            return Bits.timesSign(halfOfExp(size), x);
        }
        double t = expm1(size);
        double square = t * t;
        double quotient = (size < 1 ? square : t) / (t + 1);
        double forSmall = 2 * t - quotient;
        double forOthers = t + quotient;
        double result = Bits.timesSign(0.5 * (size < 1 ? forSmall : forOthers), x);
        return size < 0x1p-28 ? x : result;
    }

    @Routine
    public static double cosh(double x) {
        double size = fabs(x);
        if (size >= LARGE) {
            return halfOfExp(size);
        }
        if (size < 0x1.62e43p-2) {
            double t = expm1(size);
            return 1 + t * t / (2 * (1 + t));
        }
        double power = strictExp(size);
        return 0.5 * power + 0.5 / power;
    }

    @Routine
    public static double tanh(double x) {
        double size = Bits.limit(fabs(x), LARGE);
        double t = expm1(size * (size < 1 ? -2.0 : 2.0));
        double negated = -t;
        double quotient = (size < 1 ? negated : 2) / (t + 2);
        double complement = 1 - quotient;
        double result = Bits.timesSign(size < 1 ? quotient : complement, x);
        return size < 0x1p-55 ? x : result;
    }

    /** The result can be finite where e^x is not. */
    private static double halfOfExp(double x) {
        boolean mayOverflow = x >= 0x1.62e42p9;
        double power = strictExp(x * (mayOverflow ? 0.5 : 1));
        return 0.5 * power * (mayOverflow ? power : 1);
    }
}
