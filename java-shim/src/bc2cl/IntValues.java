package bc2cl;

import bc2cl.internal.loops.Operator;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Values;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * What {@link Parallel#ints} gives. Each method computes every value once, in the first kernel that
 * uses it. The order of combining depends on nothing but the number of values.
 */
public final class IntValues extends NumberValues {
    IntValues(int count, IntUnaryOperator value) {
        super(new Values(ValueType.INT, count, Adapters.INTS, value));
    }

    IntValues(int count, IntPredicate test) {
        super(new Values(ValueType.INT, count, Adapters.TESTS, test));
    }

    /** The sum, which wraps as {@code +} does; 0 if there are no values. */
    public int sum() {
        return (int) CALLS.sum(values);
    }

    /**
     * The least, by {@code Math.min}.
     *
     * @throws java.util.NoSuchElementException if there are no values
     */
    public int min() {
        return (int) CALLS.min(values);
    }

    /** The greatest, by {@code Math.max}. Throws as {@link #min} does. */
    public int max() {
        return (int) CALLS.max(values);
    }

    /**
     * Combines the values from left to right, with brackets anywhere. So the operator must be
     * associative, but need not commute. The identity may be combined with any number of them, and
     * must change none.
     */
    public int reduce(int identity, IntBinaryOperator operator) {
        return (int) CALLS.reduce(values, ordered(identity, operator));
    }

    /**
     * Stores in {@code sums[i]} the sum of the values 0 to i. The function may read that same
     * element, but no other of the array. If it throws, the array may hold partial sums.
     *
     * @throws IllegalArgumentException if the array is too short
     */
    public void prefixSum(int[] sums) {
        CALLS.scan(values, ValueType.INT.sum, sums);
    }

    /** Like {@link #prefixSum}, with an identity and an operator as for {@link #reduce}. */
    public void scan(int identity, IntBinaryOperator operator, int[] results) {
        CALLS.scan(values, ordered(identity, operator), results);
    }

    /**
     * Stores in each {@code sums[k]} the sum of the values whose index has the key k, or 0 if none
     * has. A key that is no index of the array fails the call with an
     * {@link ArrayIndexOutOfBoundsException} as the cause, and the array is then unchanged.
     */
    public void sumByKey(IntUnaryOperator key, int[] sums) {
        CALLS.sumByKey(values, keysOf(key), sums);
    }

    /** Like {@link #sumByKey}. A key without values gets the greatest value of the type. */
    public void minByKey(IntUnaryOperator key, int[] minima) {
        CALLS.minByKey(values, keysOf(key), minima);
    }

    /** Like {@link #sumByKey}. A key without values gets the least value of the type. */
    public void maxByKey(IntUnaryOperator key, int[] maxima) {
        CALLS.maxByKey(values, keysOf(key), maxima);
    }

    private static Operator ordered(int identity, IntBinaryOperator operator) {
        Objects.requireNonNull(operator, "The operator is null");
        return Operator.ordered(identity,
            (a, b) -> operator.applyAsInt((int) a, (int) b), operator);
    }
}
