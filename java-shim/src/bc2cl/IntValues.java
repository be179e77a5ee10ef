package bc2cl;

import bc2cl.internal.loops.ArrayBits;
import bc2cl.internal.loops.Operator;
import bc2cl.internal.loops.Values;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * What {@link Parallel#ints} gives. Each method computes every value once, in the same kernel that
 * combines them. The order of combining depends on nothing but the number of values.
 */
public final class IntValues {
    private static final Operator SUM = Operator.builtIn(0, (a, b) -> (int) a + (int) b);
    private static final Operator MIN = Operator.builtIn(Integer.MAX_VALUE,
        (a, b) -> Math.min((int) a, (int) b));
    private static final Operator MAX = Operator.builtIn(Integer.MIN_VALUE,
        (a, b) -> Math.max((int) a, (int) b));

    private final Values values;

    IntValues(int count, IntUnaryOperator value) {
        values = new Values(LambdaCaller.INSTANCE, count, i -> value.applyAsInt(i), value);
    }

    IntValues(int count, IntPredicate test) {
        values = new Values(LambdaCaller.INSTANCE, count, i -> test.test(i) ? 1 : 0, test);
    }

    /** The sum, which wraps as {@code +} does; 0 if there are no values. */
    public int sum() {
        return (int) values.reduce(SUM);
    }

    /**
     * The least, by {@code Math.min}.
     *
     * @throws java.util.NoSuchElementException if there are no values
     */
    public int min() {
        return (int) values.extreme(MIN);
    }

    /** The greatest, by {@code Math.max}. Throws as {@link #min} does. */
    public int max() {
        return (int) values.extreme(MAX);
    }

    /**
     * Combines the values from left to right, with brackets anywhere. So the operator must be
     * associative, but need not commute. The identity may be combined with any number of them, and
     * must change none.
     */
    public int reduce(int identity, IntBinaryOperator operator) {
        Objects.requireNonNull(operator, "The operator is null");
        return (int) values.reduce(Operator.ordered(identity,
            (a, b) -> operator.applyAsInt((int) a, (int) b), operator));
    }

    /**
     * Stores in {@code sums[i]} the sum of the values 0 to i. The function may read that same
     * element, but no other of the array.
     *
     * @throws IllegalArgumentException if the array is too short
     */
    public void prefixSum(int[] sums) {
        values.prefixSum(SUM, new ArrayBits(sums, i -> sums[i], (i, bits) -> sums[i] = (int) bits));
    }
}
