package bc2cl;

import bc2cl.internal.loops.ArrayBits;
import bc2cl.internal.loops.Operator;
import bc2cl.internal.loops.Values;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;

/** What {@link Parallel#longs} gives, like {@link IntValues}. */
public final class LongValues {
    private static final Operator SUM = Operator.builtIn(0, (a, b) -> a + b);
    private static final Operator MIN = Operator.builtIn(Long.MAX_VALUE, (a, b) -> Math.min(a, b));
    private static final Operator MAX = Operator.builtIn(Long.MIN_VALUE, (a, b) -> Math.max(a, b));

    private final Values values;

    LongValues(int count, IntToLongFunction value) {
        values = new Values(LambdaCaller.INSTANCE, count, value, value);
    }

    /** See {@link IntValues#sum}. */
    public long sum() {
        return values.reduce(SUM);
    }

    /** See {@link IntValues#min}. */
    public long min() {
        return values.extreme(MIN);
    }

    /** See {@link IntValues#max}. */
    public long max() {
        return values.extreme(MAX);
    }

    /** See {@link IntValues#reduce}. */
    public long reduce(long identity, LongBinaryOperator operator) {
        Objects.requireNonNull(operator, "The operator is null");
        return values.reduce(Operator.ordered(identity, operator, operator));
    }

    /** See {@link IntValues#prefixSum}. */
    public void prefixSum(long[] sums) {
        values.prefixSum(SUM, ArrayBits.of(sums));
    }
}
