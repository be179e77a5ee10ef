package maths;

import java.math.BigDecimal;
import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;

/** The functions of Math and StrictMath on doubles, and what Math promises of each. */
enum Operation {
    SIN((x, y) -> StrictMath.sin(x), (x, y) -> Math.sin(x), (x, y) -> Exact.sin(x, 0),
        (x, y) -> Math.abs(x) < 1e15 ? Math.cos(x) : 0, none()),
    COS((x, y) -> StrictMath.cos(x), (x, y) -> Math.cos(x), (x, y) -> Exact.sin(x, 1),
        (x, y) -> Math.abs(x) < 1e15 ? -Math.sin(x) : 0, none()),
    TAN((x, y) -> StrictMath.tan(x), (x, y) -> Math.tan(x), (x, y) -> Exact.tan(x),
        (x, y) -> Math.abs(x) < 1e9 && Math.abs(Math.tan(x)) < 1e5 ? 1 : 0, none()),
    EXP((x, y) -> StrictMath.exp(x), (x, y) -> Math.exp(x), (x, y) -> Exact.exp(Exact.of(x)),
        rising(), none()),
    LOG((x, y) -> StrictMath.log(x), (x, y) -> Math.log(x), (x, y) -> Exact.log(x), rising(),
        none()),
    LOG10((x, y) -> StrictMath.log10(x), (x, y) -> Math.log10(x), (x, y) -> Exact.log10(x),
        rising(), none()),
    POW(StrictMath::pow, Math::pow, Exact::pow, (x, y) -> x > 0 ? y : 0,
        (x, y) -> x > 0 ? x - 1 : 0),
    HYPOT(StrictMath::hypot, Math::hypot, Exact::hypot, (x, y) -> x, (x, y) -> y),

    ASIN((x, y) -> StrictMath.asin(x), (x, y) -> Math.asin(x), rising(), none()),
    ACOS((x, y) -> StrictMath.acos(x), (x, y) -> Math.acos(x), (x, y) -> -1, none()),
    ATAN((x, y) -> StrictMath.atan(x), (x, y) -> Math.atan(x), rising(), none()),
    ATAN2(StrictMath::atan2, Math::atan2, (x, y) -> x != 0 ? y : 0, (x, y) -> -x),
    EXPM1((x, y) -> StrictMath.expm1(x), (x, y) -> Math.expm1(x), rising(), none()),
    LOG1P((x, y) -> StrictMath.log1p(x), (x, y) -> Math.log1p(x), rising(), none()),
    SINH((x, y) -> StrictMath.sinh(x), (x, y) -> Math.sinh(x)),
    COSH((x, y) -> StrictMath.cosh(x), (x, y) -> Math.cosh(x)),
    TANH((x, y) -> StrictMath.tanh(x), (x, y) -> Math.tanh(x)),
    CBRT((x, y) -> StrictMath.cbrt(x), (x, y) -> Math.cbrt(x)),

    IEEE_REMAINDER(StrictMath::IEEEremainder, Math::IEEEremainder),
    SQRT((x, y) -> StrictMath.sqrt(x), (x, y) -> Math.sqrt(x)),
    FLOOR((x, y) -> StrictMath.floor(x), (x, y) -> Math.floor(x)),
    CEIL((x, y) -> StrictMath.ceil(x), (x, y) -> Math.ceil(x)),
    RINT((x, y) -> StrictMath.rint(x), (x, y) -> Math.rint(x)),
    ROUND((x, y) -> StrictMath.round(x), (x, y) -> Math.round(x)),
    ULP((x, y) -> StrictMath.ulp(x), (x, y) -> Math.ulp(x)),
    NEXT_AFTER(StrictMath::nextAfter, Math::nextAfter),
    SCALB((x, y) -> StrictMath.scalb(x, (int) y), (x, y) -> Math.scalb(x, (int) y)),
    TO_RADIANS((x, y) -> StrictMath.toRadians(x), (x, y) -> Math.toRadians(x)),
    TO_DEGREES((x, y) -> StrictMath.toDegrees(x), (x, y) -> Math.toDegrees(x)),

    FLOAT_ROUND((x, y) -> StrictMath.round((float) x), (x, y) -> Math.round((float) x)),
    FLOAT_NEXT_AFTER((x, y) -> StrictMath.nextAfter((float) x, y),
        (x, y) -> Math.nextAfter((float) x, y)),
    FLOAT_SCALB((x, y) -> StrictMath.scalb((float) x, (int) y),
        (x, y) -> Math.scalb((float) x, (int) y)),
    // The operator is no function, but a driver computes it in the same library.
    REMAINDER((x, y) -> x % y, (x, y) -> x % y),
    FLOAT_REMAINDER((x, y) -> (float) x % (float) y, (x, y) -> (float) x % (float) y);

    final DoubleBinaryOperator strict;
    final DoubleBinaryOperator plain;
    /** Math is within 1 ulp of this. If it is null, a device's Math has the bits of StrictMath. */
    final BiFunction<Double, Double, BigDecimal> exact;
    /** The signs of the derivatives, or 0 where Math need not be semi-monotonic. */
    final DoubleBinaryOperator slopeInX;
    final DoubleBinaryOperator slopeInY;

    Operation(DoubleBinaryOperator strict, DoubleBinaryOperator plain) {
        this(strict, plain, none(), none());
    }

    Operation(DoubleBinaryOperator strict, DoubleBinaryOperator plain,
            DoubleBinaryOperator slopeInX, DoubleBinaryOperator slopeInY) {
        this(strict, plain, null, slopeInX, slopeInY);
    }

    Operation(DoubleBinaryOperator strict, DoubleBinaryOperator plain,
            BiFunction<Double, Double, BigDecimal> exact, DoubleBinaryOperator slopeInX,
            DoubleBinaryOperator slopeInY) {
        this.strict = strict;
        this.plain = plain;
        this.exact = exact;
        this.slopeInX = slopeInX;
        this.slopeInY = slopeInY;
    }

    private static DoubleBinaryOperator rising() {
        return (x, y) -> 1;
    }

    private static DoubleBinaryOperator none() {
        return (x, y) -> 0;
    }
}
