package bc2cl.device;

/**
 * Pure functions of OpenCL C, and of {@code emit/prelude.cl}, under their own names. Each has a row
 * in {@code ir/builtins.h}.
 */
@SuppressWarnings("checkstyle:MethodName")
public final class OpenCL {
    private OpenCL() {}

    public static native float acos(float x);

    public static native double acos(double x);

    public static native float acospi(float x);

    public static native double acospi(double x);

    public static native float asin(float x);

    public static native double asin(double x);

    public static native float asinpi(float x);

    public static native double asinpi(double x);

    public static native float atan(float x);

    public static native double atan(double x);

    public static native float atanpi(float x);

    public static native double atanpi(double x);

    public static native float cbrt(float x);

    public static native double cbrt(double x);

    public static native float ceil(float x);

    public static native double ceil(double x);

    public static native float cos(float x);

    public static native double cos(double x);

    public static native float cosh(float x);

    public static native double cosh(double x);

    public static native float cospi(float x);

    public static native double cospi(double x);

    public static native float exp(float x);

    public static native double exp(double x);

    public static native float exp10(float x);

    public static native double exp10(double x);

    public static native float exp2(float x);

    public static native double exp2(double x);

    public static native float expm1(float x);

    public static native double expm1(double x);

    public static native float fabs(float x);

    public static native double fabs(double x);

    public static native float floor(float x);

    public static native double floor(double x);

    public static native float log(float x);

    public static native double log(double x);

    public static native float log1p(float x);

    public static native double log1p(double x);

    public static native float log2(float x);

    public static native double log2(double x);

    public static native float rint(float x);

    public static native double rint(double x);

    public static native float rsqrt(float x);

    public static native double rsqrt(double x);

    public static native float sin(float x);

    public static native double sin(double x);

    public static native float sinh(float x);

    public static native double sinh(double x);

    public static native float sinpi(float x);

    public static native double sinpi(double x);

    public static native float sqrt(float x);

    public static native double sqrt(double x);

    public static native float tan(float x);

    public static native double tan(double x);

    public static native float tanh(float x);

    public static native double tanh(double x);

    public static native float tanpi(float x);

    public static native double tanpi(double x);

    public static native float atan2(float x, float y);

    public static native double atan2(double x, double y);

    public static native float atan2pi(float x, float y);

    public static native double atan2pi(double x, double y);

    public static native float copysign(float x, float y);

    public static native double copysign(double x, double y);

    public static native float hypot(float x, float y);

    public static native double hypot(double x, double y);

    public static native float nextafter(float x, float y);

    public static native double nextafter(double x, double y);

    public static native float remainder(float x, float y);

    public static native double remainder(double x, double y);

    public static native float fma(float a, float b, float c);

    public static native float ldexp(float x, int exponent);

    public static native int as_int(float x);

    public static native float as_float(int bits);

    public static native double fma(double a, double b, double c);

    public static native double ldexp(double x, int exponent);

    public static native long as_long(double x);

    public static native double as_double(long bits);

    public static native int clz(int x);

    public static native long clz(long x);

    public static native int popcount(int x);

    public static native long popcount(long x);

    public static native int mul_hi(int x, int y);

    public static native long mul_hi(long x, long y);

    public static native int rotate(int x, int y);

    public static native long rotate(long x, long y);

    // The rest are in the prelude.

    public static native float float_min(float x, float y);

    public static native double double_min(double x, double y);

    public static native float float_max(float x, float y);

    public static native double double_max(double x, double y);

    public static native float float_pow(float x, float y);

    public static native double double_pow(double x, double y);

    public static native float float_log10(float x);

    public static native int float_round(float x);

    public static native double double_log10(double x);

    public static native long double_round(double x);

    public static native int int_divide_unsigned(int x, int y);

    public static native long long_divide_unsigned(long x, long y);

    public static native int int_remainder_unsigned(int x, int y);

    public static native long long_remainder_unsigned(long x, long y);

    public static native long long_mul_hi_unsigned(long x, long y);
}
