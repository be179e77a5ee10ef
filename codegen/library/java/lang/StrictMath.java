package java.lang;

import bc2cl.device.OpenCL;
import bc2cl.device.maths.Exponential;
import bc2cl.device.maths.Hyperbolic;
import bc2cl.device.maths.InverseTrigonometric;
import bc2cl.device.maths.Logarithm;
import bc2cl.device.maths.Power;
import bc2cl.device.maths.Roots;
import bc2cl.device.maths.Trigonometric;

/** The functions whose bits Java SE fixes. It inherits those that have only one right result. */
public final class StrictMath extends Math {
    private StrictMath() {}

    public static double acos(double x) {
        return InverseTrigonometric.acos(x);
    }

    public static double asin(double x) {
        return InverseTrigonometric.asin(x);
    }

    public static double atan(double x) {
        return InverseTrigonometric.atan(x);
    }

    public static double atan2(double y, double x) {
        return InverseTrigonometric.atan2(y, x);
    }

    public static double cbrt(double x) {
        return Roots.cbrt(x);
    }

    public static double hypot(double x, double y) {
        return Roots.strictHypot(x, y);
    }

    public static double cos(double x) {
        return Trigonometric.strictCos(x);
    }

    public static double sin(double x) {
        return Trigonometric.strictSin(x);
    }

    public static double tan(double x) {
        return Trigonometric.strictTan(x);
    }

    public static double cosh(double x) {
        return Hyperbolic.cosh(x);
    }

    public static double sinh(double x) {
        return Hyperbolic.sinh(x);
    }

    public static double tanh(double x) {
        return Hyperbolic.tanh(x);
    }

    public static double exp(double x) {
        return Exponential.strictExp(x);
    }

    public static double expm1(double x) {
        return Exponential.expm1(x);
    }

    public static double log(double x) {
        return Logarithm.log(x);
    }

    public static double log1p(double x) {
        return Logarithm.log1p(x);
    }

    public static double log10(double x) {
        return Logarithm.strictLog10(x);
    }

    public static double pow(double x, double y) {
        return Power.strictPow(x, y);
    }

    public static float copySign(float magnitude, float sign) {
        return OpenCL.copysign(magnitude, sign != sign ? 1 : sign);
    }

    public static double copySign(double magnitude, double sign) {
        return OpenCL.copysign(magnitude, sign != sign ? 1 : sign);
    }
}
