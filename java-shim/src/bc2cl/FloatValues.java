package bc2cl;

import bc2cl.internal.loops.ArrayBits;
import bc2cl.internal.loops.Operator;
import bc2cl.internal.loops.Values;
import java.util.Objects;

/** What {@link Parallel#floats} gives, like {@link IntValues}. */
public final class FloatValues {
    private static final Operator SUM = Operator.builtIn(bits(0f),
        (a, b) -> bits(value(a) + value(b)));
    private static final Operator MIN = Operator.builtIn(bits(Float.POSITIVE_INFINITY),
        (a, b) -> bits(Math.min(value(a), value(b))));
    private static final Operator MAX = Operator.builtIn(bits(Float.NEGATIVE_INFINITY),
        (a, b) -> bits(Math.max(value(a), value(b))));

    private final Values values;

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
        values = new Values(LambdaCaller.INSTANCE, count, i -> bits(value.applyAsFloat(i)), value);
    }

    /** The sum. Equal values give the same bits on every run, device and thread pool. */
    public float sum() {
        return value(values.reduce(SUM));
    }

    /** See {@link IntValues#min}. */
    public float min() {
        return value(values.extreme(MIN));
    }

    /** See {@link IntValues#max}. */
    public float max() {
        return value(values.extreme(MAX));
    }

    /** See {@link IntValues#reduce}. */
    public float reduce(float identity, BinaryOperator operator) {
        Objects.requireNonNull(operator, "The operator is null");
        return value(values.reduce(Operator.ordered(bits(identity),
            (a, b) -> bits(operator.applyAsFloat(value(a), value(b))), operator)));
    }

    /** See {@link IntValues#prefixSum}. */
    public void prefixSum(float[] sums) {
        values.prefixSum(SUM,
                new ArrayBits(sums, i -> bits(sums[i]), (i, bits) -> sums[i] = value(bits)));
    }

    private static long bits(float value) {
        return Float.floatToRawIntBits(value);
    }

    private static float value(long bits) {
        return Float.intBitsToFloat((int) bits);
    }
}
