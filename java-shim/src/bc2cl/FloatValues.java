package bc2cl;

import static bc2cl.internal.loops.Bits.toFloat;

import bc2cl.internal.loops.Bits;
import bc2cl.internal.loops.Operator;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Values;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/** What {@link Parallel#floats} gives, like {@link IntValues}. */
public final class FloatValues extends NumberValues {
    /** Gives the value for an index. */
    @FunctionalInterface
    public interface Function {
        float applyAsFloat(int index);
    }

    /** Combines two values. */
    @FunctionalInterface
    public interface BinaryOperator {
        float applyAsFloat(float left, float right);
    }

    FloatValues(int count, Function value) {
        super(new Values(ValueType.FLOAT, count, Adapters.FLOATS, value));
    }

    /** The sum. Equal values give the same bits on every run, device and thread pool. */
    public float sum() {
        return toFloat(CALLS.sum(values));
    }

    /** See {@link IntValues#min}. */
    public float min() {
        return toFloat(CALLS.min(values));
    }

    /** See {@link IntValues#max}. */
    public float max() {
        return toFloat(CALLS.max(values));
    }

    /** See {@link IntValues#reduce}. */
    public float reduce(float identity, BinaryOperator operator) {
        return toFloat(CALLS.reduce(values, ordered(identity, operator)));
    }

    /** See {@link IntValues#prefixSum}. */
    public void prefixSum(float[] sums) {
        CALLS.scan(values, ValueType.FLOAT.sum, sums);
    }

    /** See {@link IntValues#scan}. */
    public void scan(float identity, BinaryOperator operator, float[] results) {
        CALLS.scan(values, ordered(identity, operator), results);
    }

    /**
     * See {@link IntValues#sumByKey}. Each sum is the exact one, rounded once, and so has the same
     * bits everywhere.
     */
    public void sumByKey(IntUnaryOperator key, float[] sums) {
        CALLS.sumByKey(values, keysOf(key), sums);
    }

    /** See {@link IntValues#minByKey}. */
    public void minByKey(IntUnaryOperator key, float[] minima) {
        CALLS.minByKey(values, keysOf(key), minima);
    }

    /** See {@link IntValues#maxByKey}. */
    public void maxByKey(IntUnaryOperator key, float[] maxima) {
        CALLS.maxByKey(values, keysOf(key), maxima);
    }

    private static Operator ordered(float identity, BinaryOperator operator) {
        Objects.requireNonNull(operator, "The operator is null");
        return Operator.ordered(Bits.of(identity),
            (a, b) -> Bits.of(operator.applyAsFloat(toFloat(a), toFloat(b))), operator);
    }
}
