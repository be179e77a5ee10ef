package bc2cl;

import static bc2cl.internal.loops.Bits.toDouble;

import bc2cl.internal.loops.Bits;
import bc2cl.internal.loops.Operator;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Values;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;

/** What {@link Parallel#doubles} gives, like {@link IntValues}. */
public final class DoubleValues extends NumberValues {
    DoubleValues(int count, IntToDoubleFunction value) {
        super(new Values(ValueType.DOUBLE, count, Adapters.DOUBLES, value));
    }

    /** See {@link FloatValues#sum}. */
    public double sum() {
        return toDouble(CALLS.sum(values));
    }

    /** See {@link IntValues#min}. */
    public double min() {
        return toDouble(CALLS.min(values));
    }

    /** See {@link IntValues#max}. */
    public double max() {
        return toDouble(CALLS.max(values));
    }

    /** See {@link IntValues#reduce}. */
    public double reduce(double identity, DoubleBinaryOperator operator) {
        return toDouble(CALLS.reduce(values, ordered(identity, operator)));
    }

    /** See {@link IntValues#prefixSum}. */
    public void prefixSum(double[] sums) {
        CALLS.scan(values, ValueType.DOUBLE.sum, sums);
    }

    /** See {@link IntValues#scan}. */
    public void scan(double identity, DoubleBinaryOperator operator, double[] results) {
        CALLS.scan(values, ordered(identity, operator), results);
    }

    /** See {@link FloatValues#sumByKey}. */
    public void sumByKey(IntUnaryOperator key, double[] sums) {
        CALLS.sumByKey(values, keysOf(key), sums);
    }

    /** See {@link IntValues#minByKey}. */
    public void minByKey(IntUnaryOperator key, double[] minima) {
        CALLS.minByKey(values, keysOf(key), minima);
    }

    /** See {@link IntValues#maxByKey}. */
    public void maxByKey(IntUnaryOperator key, double[] maxima) {
        CALLS.maxByKey(values, keysOf(key), maxima);
    }

    private static Operator ordered(double identity, DoubleBinaryOperator operator) {
        Objects.requireNonNull(operator, "The operator is null");
        return Operator.ordered(Bits.of(identity),
            (a, b) -> Bits.of(operator.applyAsDouble(toDouble(a), toDouble(b))), operator);
    }
}
