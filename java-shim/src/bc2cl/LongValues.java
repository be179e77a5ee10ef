package bc2cl;

import bc2cl.internal.loops.Operator;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Values;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;

/** What {@link Parallel#longs} gives, like {@link IntValues}. */
public final class LongValues extends NumberValues {
    LongValues(int count, IntToLongFunction value) {
        super(new Values(ValueType.LONG, count, value, value));
    }

    /** See {@link IntValues#sum}. */
    public long sum() {
        return CALLS.sum(values);
    }

    /** See {@link IntValues#min}. */
    public long min() {
        return CALLS.min(values);
    }

    /** See {@link IntValues#max}. */
    public long max() {
        return CALLS.max(values);
    }

    /** See {@link IntValues#reduce}. */
    public long reduce(long identity, LongBinaryOperator operator) {
        return CALLS.reduce(values, ordered(identity, operator));
    }

    /** See {@link IntValues#prefixSum}. */
    public void prefixSum(long[] sums) {
        CALLS.scan(values, ValueType.LONG.sum, sums);
    }

    /** See {@link IntValues#scan}. */
    public void scan(long identity, LongBinaryOperator operator, long[] results) {
        CALLS.scan(values, ordered(identity, operator), results);
    }

    /** See {@link IntValues#sumByKey}. */
    public void sumByKey(IntUnaryOperator key, long[] sums) {
        CALLS.sumByKey(values, keysOf(key), sums);
    }

    /** See {@link IntValues#minByKey}. */
    public void minByKey(IntUnaryOperator key, long[] minima) {
        CALLS.minByKey(values, keysOf(key), minima);
    }

    /** See {@link IntValues#maxByKey}. */
    public void maxByKey(IntUnaryOperator key, long[] maxima) {
        CALLS.maxByKey(values, keysOf(key), maxima);
    }

    private static Operator ordered(long identity, LongBinaryOperator operator) {
        Objects.requireNonNull(operator, "The operator is null");
        return Operator.ordered(identity, operator, operator);
    }
}
