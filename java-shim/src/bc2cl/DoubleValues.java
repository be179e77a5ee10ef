package bc2cl;

import bc2cl.internal.loops.ArrayBits;
import bc2cl.internal.loops.Operator;
import bc2cl.internal.loops.Values;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntToDoubleFunction;

/** What {@link Parallel#doubles} gives, like {@link IntValues}. */
public final class DoubleValues {
    private static final Operator SUM = Operator.builtIn(bits(0.0),
        (a, b) -> bits(value(a) + value(b)));
    private static final Operator MIN = Operator.builtIn(bits(Double.POSITIVE_INFINITY),
        (a, b) -> bits(Math.min(value(a), value(b))));
    private static final Operator MAX = Operator.builtIn(bits(Double.NEGATIVE_INFINITY),
        (a, b) -> bits(Math.max(value(a), value(b))));

    private final Values values;

    DoubleValues(int count, IntToDoubleFunction value) {
        values = new Values(LambdaCaller.INSTANCE, count, i -> bits(value.applyAsDouble(i)), value);
    }

    /** See {@link FloatValues#sum}. */
    public double sum() {
        return value(values.reduce(SUM));
    }

    /** See {@link IntValues#min}. */
    public double min() {
        return value(values.extreme(MIN));
    }

    /** See {@link IntValues#max}. */
    public double max() {
        return value(values.extreme(MAX));
    }

    /** See {@link IntValues#reduce}. */
    public double reduce(double identity, DoubleBinaryOperator operator) {
        Objects.requireNonNull(operator, "The operator is null");
        return value(values.reduce(Operator.ordered(bits(identity),
            (a, b) -> bits(operator.applyAsDouble(value(a), value(b))), operator)));
    }

    /** See {@link IntValues#prefixSum}. */
    public void prefixSum(double[] sums) {
        values.prefixSum(SUM,
                new ArrayBits(sums, i -> bits(sums[i]), (i, bits) -> sums[i] = value(bits)));
    }

    private static long bits(double value) {
        return Double.doubleToRawLongBits(value);
    }

    private static double value(long bits) {
        return Double.longBitsToDouble(bits);
    }
}
