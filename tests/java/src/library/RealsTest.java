package library;

import org.junit.jupiter.api.Test;

/** The floating-point functions give the JVM's bits, or stay within OpenCL's error. */
class RealsTest {
    @Test
    void exactFloats() {
        new Comparison() {
            @Override
            void compute(int first, int second) {
                float x = (float) REALS[first];
                float y = (float) REALS[second];
                same("abs", Math.abs(x));
                same("round", Math.round(x));
                same("signum", Math.signum(x));
                same("ulp", Math.ulp(x));
                same("getExponent", Math.getExponent(x));
                same("nextUp", Math.nextUp(x));
                same("nextDown", Math.nextDown(x));
                same("min", Math.min(x, y));
                same("max", Math.max(x, y));
                same("nextAfter", Math.nextAfter(x, REALS[second]));
                same("copySign", StrictMath.copySign(x, y));
                same("scalb", Math.scalb(x, INTS[second]));
                same("fma", Math.fma(x, y, -1));
                same("floor", floor(x));
                same("ceil", ceil(x));
                same("rint", rint(x));
                same("sqrt", sqrt(x));
                same("toRadians", toRadians(x));
                same("toDegrees", toDegrees(x));
                same("IEEEremainder", IEEEremainder(x, y));
                same("nextAfter", nextAfter(x, y));
                same("mad", mad(x, y, -1));
                same("isNaN", Float.isNaN(x));
                same("isInfinite", Float.isInfinite(x));
                same("isFinite", Float.isFinite(x));
                same("hashCode", Float.hashCode(x));
                same("compare", Float.compare(x, y));
                same("equals", Float.valueOf(x).equals(y));
                same("%", x % y);
                same("(int)", (int) x);
                same("(long)", (long) x);
            }
        }.check();
    }

    @Test
    void exactDoubles() {
        new Comparison() {
            @Override
            void compute(int first, int second) {
                double x = REALS[first];
                double y = REALS[second];
                same("abs", Math.abs(x));
                same("round", Math.round(x));
                same("signum", Math.signum(x));
                same("ulp", Math.ulp(x));
                same("getExponent", Math.getExponent(x));
                same("nextUp", Math.nextUp(x));
                same("nextDown", Math.nextDown(x));
                same("min", Math.min(x, y));
                same("max", Math.max(x, y));
                same("nextAfter", Math.nextAfter(x, REALS[second]));
                same("copySign", StrictMath.copySign(x, y));
                same("scalb", Math.scalb(x, INTS[second]));
                same("fma", Math.fma(x, y, -1));
                same("floor", floor(x));
                same("ceil", ceil(x));
                same("rint", rint(x));
                same("sqrt", sqrt(x));
                same("toRadians", toRadians(x));
                same("toDegrees", toDegrees(x));
                same("IEEEremainder", IEEEremainder(x, y));
                same("nextAfter", nextAfter(x, y));
                same("mad", mad(x, y, -1));
                same("isNaN", Double.isNaN(x));
                same("isInfinite", Double.isInfinite(x));
                same("isFinite", Double.isFinite(x));
                same("hashCode", Double.hashCode(x));
                same("compare", Double.compare(x, y));
                same("equals", Double.valueOf(x).equals(y));
                same("%", x % y);
                same("(int)", (int) x);
                same("(long)", (long) x);
            }
        }.check();
    }

    @Test
    void inexactFloats() {
        new Comparison() {
            @Override
            void compute(int first, int second) {
                float x = (float) REALS[first];
                float y = (float) REALS[second];
                close("sin", sin(x));
                close("cos", cos(x));
                close("tan", tan(x));
                close("asin", asin(x));
                close("acos", acos(x));
                close("atan", atan(x));
                close("sinh", sinh(x));
                close("cosh", cosh(x));
                close("tanh", tanh(x));
                close("asinpi", asinpi(x));
                close("acospi", acospi(x));
                close("atanpi", atanpi(x));
                close("sinpi", sinpi(x));
                close("cospi", cospi(x));
                close("exp", exp(x));
                close("exp2", exp2(x));
                close("exp10", exp10(x));
                close("expm1", expm1(x));
                close("log", log(x));
                close("log2", log2(x));
                close("log10", log10(x));
                close("log1p", log1p(x));
                close("cbrt", cbrt(x));
                close("rsqrt", rsqrt(x));
                close("pow", pow(x, y));
                close("hypot", hypot(x, y));
                close("atan2", atan2(x, y));
            }
        }.check();
    }

    @Test
    void inexactDoubles() {
        new Comparison() {
            @Override
            void compute(int first, int second) {
                double x = REALS[first];
                double y = REALS[second];
                close("sin", sin(x));
                close("cos", cos(x));
                close("tan", tan(x));
                close("asin", asin(x));
                close("acos", acos(x));
                close("atan", atan(x));
                close("sinh", sinh(x));
                close("cosh", cosh(x));
                close("tanh", tanh(x));
                close("asinpi", asinpi(x));
                close("acospi", acospi(x));
                close("atanpi", atanpi(x));
                close("sinpi", sinpi(x));
                close("cospi", cospi(x));
                close("exp", exp(x));
                close("exp2", exp2(x));
                close("exp10", exp10(x));
                close("expm1", expm1(x));
                close("log", log(x));
                close("log2", log2(x));
                close("log10", log10(x));
                close("log1p", log1p(x));
                close("cbrt", cbrt(x));
                close("rsqrt", rsqrt(x));
                close("pow", pow(x, y));
                close("hypot", hypot(x, y));
                close("atan2", atan2(x, y));
            }
        }.check();
    }

    @Test
    void wholePowersAndLogarithmsAreExact() {
        new Comparison() {
            @Override
            void compute(int first, int second) {
                double power = 1;
                for (int i = 0; i < second; i++) {
                    power *= first;
                }
                same("pow", power < 0x1p53 ? Math.pow(first, second) : 0);
                same("float pow", power < 0x1p24 ? pow((float) first, second) : 0);
                same("pow of 2", Math.pow(2, 40 * first - second - 500));
                same("log10", first == 10 && second <= 22 ? Math.log10(power) : 0);
            }
        }.check();
    }
}
