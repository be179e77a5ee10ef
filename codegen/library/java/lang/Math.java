package java.lang;

import static bc2cl.device.Intrinsics.isFastMath;
import static bc2cl.device.Intrinsics.isJava8;

import bc2cl.device.Draws;
import bc2cl.device.OpenCL;
import bc2cl.device.maths.Exponential;
import bc2cl.device.maths.Hyperbolic;
import bc2cl.device.maths.InverseTrigonometric;
import bc2cl.device.maths.Logarithm;
import bc2cl.device.maths.Power;
import bc2cl.device.maths.Roots;
import bc2cl.device.maths.Trigonometric;

/**
 * The floating-point functions. OpenCL allows its inexact ones more error than Java does, so they
 * serve only under fast maths. No instance exists, so no program can see the superclass.
 */
@SuppressWarnings("checkstyle:MethodName")
public class Math extends IntegerMath {
    public static final double PI = 3.141592653589793;

    Math() {}

    public static double acos(double x) {
        return isFastMath() ? OpenCL.acos(x) : InverseTrigonometric.acos(x);
    }

    public static double asin(double x) {
        return isFastMath() ? OpenCL.asin(x) : InverseTrigonometric.asin(x);
    }

    public static double atan(double x) {
        return isFastMath() ? OpenCL.atan(x) : InverseTrigonometric.atan(x);
    }

    public static double cbrt(double x) {
        return isFastMath() ? OpenCL.cbrt(x) : Roots.cbrt(x);
    }

    public static double ceil(double x) {
        return OpenCL.ceil(x);
    }

    public static double cos(double x) {
        return isFastMath() ? OpenCL.cos(x) : Trigonometric.cos(x);
    }

    public static double cosh(double x) {
        return isFastMath() ? OpenCL.cosh(x) : Hyperbolic.cosh(x);
    }

    public static double exp(double x) {
        return isFastMath() ? OpenCL.exp(x) : Exponential.exp(x);
    }

    public static double expm1(double x) {
        return isFastMath() ? OpenCL.expm1(x) : Exponential.expm1(x);
    }

    public static double floor(double x) {
        return OpenCL.floor(x);
    }

    public static double log(double x) {
        return isFastMath() ? OpenCL.log(x) : Logarithm.log(x);
    }

    public static double log1p(double x) {
        return isFastMath() ? OpenCL.log1p(x) : Logarithm.log1p(x);
    }

    public static double rint(double x) {
        return OpenCL.rint(x);
    }

    public static double sin(double x) {
        return isFastMath() ? OpenCL.sin(x) : Trigonometric.sin(x);
    }

    public static double sinh(double x) {
        return isFastMath() ? OpenCL.sinh(x) : Hyperbolic.sinh(x);
    }

    public static double sqrt(double x) {
        return OpenCL.sqrt(x);
    }

    public static double tan(double x) {
        return isFastMath() ? OpenCL.tan(x) : Trigonometric.tan(x);
    }

    public static double tanh(double x) {
        return isFastMath() ? OpenCL.tanh(x) : Hyperbolic.tanh(x);
    }

    public static double log10(double x) {
        return isFastMath() ? OpenCL.double_log10(x) : Logarithm.log10(x);
    }

    public static double pow(double x, double y) {
        if (isFastMath()) {
            return OpenCL.double_pow(x, y);
        }
        // Here a driver can see that an exponent is a constant 2.
        return y == 2 ? x * x : Power.pow(x, y);
    }

    public static double atan2(double y, double x) {
        return isFastMath() ? OpenCL.atan2(y, x) : InverseTrigonometric.atan2(y, x);
    }

    public static double hypot(double x, double y) {
        return isFastMath() ? OpenCL.hypot(x, y) : Roots.hypot(x, y);
    }

    public static double IEEEremainder(double x, double y) {
        return OpenCL.remainder(x, y);
    }

    public static double toRadians(double degrees) {
        return isJava8() ? degrees / 180 * PI : degrees * (PI / 180);
    }

    public static double toDegrees(double radians) {
        return isJava8() ? radians * 180 / PI : radians * (180 / PI);
    }

    public static float abs(float x) {
        return OpenCL.fabs(x);
    }

    public static float min(float x, float y) {
        return OpenCL.float_min(x, y);
    }

    public static float max(float x, float y) {
        return OpenCL.float_max(x, y);
    }

    public static float clamp(float value, float min, float max) {
        if (min != min) {
            throw new IllegalArgumentException("min is NaN");
        }
        if (max != max) {
            throw new IllegalArgumentException("max is NaN");
        }
        if (Float.compare(min, max) > 0) {
            throw new IllegalArgumentException(min + " > " + max);
        }
        return min(max(value, min), max);
    }

    public static int round(float x) {
        return OpenCL.float_round(x);
    }

    public static float fma(float a, float b, float c) {
        return OpenCL.fma(a, b, c);
    }

    public static float signum(float x) {
        return x > 0 ? 1 : x < 0 ? -1 : x;
    }

    public static float copySign(float magnitude, float sign) {
        return OpenCL.copysign(magnitude, sign);
    }

    public static float scalb(float x, int exponent) {
        return OpenCL.ldexp(x, exponent);
    }

    public static float nextUp(float x) {
        return OpenCL.nextafter(x, Float.POSITIVE_INFINITY);
    }

    public static float nextDown(float x) {
        return OpenCL.nextafter(x, Float.NEGATIVE_INFINITY);
    }

    public static double abs(double x) {
        return OpenCL.fabs(x);
    }

    public static double min(double x, double y) {
        return OpenCL.double_min(x, y);
    }

    public static double max(double x, double y) {
        return OpenCL.double_max(x, y);
    }

    public static double clamp(double value, double min, double max) {
        if (min != min) {
            throw new IllegalArgumentException("min is NaN");
        }
        if (max != max) {
            throw new IllegalArgumentException("max is NaN");
        }
        if (Double.compare(min, max) > 0) {
            throw new IllegalArgumentException(min + " > " + max);
        }
        return min(max(value, min), max);
    }

    public static long round(double x) {
        return OpenCL.double_round(x);
    }

    public static double fma(double a, double b, double c) {
        return OpenCL.fma(a, b, c);
    }

    public static double signum(double x) {
        return x > 0 ? 1 : x < 0 ? -1 : x;
    }

    public static double copySign(double magnitude, double sign) {
        return OpenCL.copysign(magnitude, sign);
    }

    public static double scalb(double x, int exponent) {
        return OpenCL.ldexp(x, exponent);
    }

    public static double nextUp(double x) {
        return OpenCL.nextafter(x, Double.POSITIVE_INFINITY);
    }

    public static double nextDown(double x) {
        return OpenCL.nextafter(x, Double.NEGATIVE_INFINITY);
    }

    public static double nextAfter(double x, double direction) {
        return OpenCL.nextafter(x, direction);
    }

    public static float nextAfter(float x, double direction) {
        if (x == direction) {
            return (float) direction;
        }
        return x < direction ? nextUp(x) : x > direction ? nextDown(x) : Float.NaN;
    }

    public static int getExponent(float x) {
        return (OpenCL.as_int(x) >> 23 & 0xff) - 127;
    }

    public static int getExponent(double x) {
        return ((int) (OpenCL.as_long(x) >> 52) & 0x7ff) - 1023;
    }

    public static float ulp(float x) {
        float power = OpenCL.as_float(OpenCL.as_int(x) & 0x7f800000);
        return x != x ? x : power == 0 ? Float.MIN_VALUE : power * 0x1p-23f;
    }

    public static double ulp(double x) {
        double power = OpenCL.as_double(OpenCL.as_long(x) & 0x7ff0000000000000L);
        return x != x ? x : power == 0 ? Double.MIN_VALUE : power * 0x1p-52;
    }

    public static double random() {
        return (Draws.next() >>> 11) * 0x1p-53;
    }
}
