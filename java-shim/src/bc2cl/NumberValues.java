package bc2cl;

import bc2cl.internal.calls.Calls;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Values;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/** The methods that the values of all four types share, which are those that give indices. */
abstract class NumberValues {
    static final Calls CALLS = new Calls(LambdaCaller.INSTANCE);

    final Values values;

    NumberValues(Values values) {
        this.values = values;
    }

    /**
     * The first index whose value is {@code min()}, which is a NaN if there is one.
     *
     * @throws java.util.NoSuchElementException if there are no values
     */
    public int argMin() {
        return CALLS.argMin(values);
    }

    /** The first index whose value is {@code max()}. Throws as {@link #argMin} does. */
    public int argMax() {
        return CALLS.argMax(values);
    }

    /**
     * Stores all the indices, in the order that {@code Arrays.sort} gives their values. The indices
     * of equal values keep their own order.
     *
     * @throws IllegalArgumentException if the array is too short
     */
    public void argSort(int[] indices) {
        CALLS.argSort(values, indices);
    }

    /**
     * Stores the indices of the {@code k} greatest values, from the greatest down, and the first
     * among equals first. A NaN is greater than any other value.
     *
     * @throws IllegalArgumentException if k is negative, or more than there are values or elements
     */
    public void argTop(int k, int[] indices) {
        CALLS.argTop(values, k, indices);
    }

    final Values keysOf(IntUnaryOperator key) {
        Objects.requireNonNull(key, "The function for the keys is null");
        return new Values(ValueType.INT, values.count, Adapters.INTS, key);
    }
}
