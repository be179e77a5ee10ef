package bc2cl.internal.loops;

import static bc2cl.internal.loops.Bits.toDouble;
import static bc2cl.internal.loops.Bits.toFloat;
import static bc2cl.internal.loops.Operator.onIntegers;
import static bc2cl.internal.loops.Operator.onReals;

import bc2cl.internal.support.Primitive;

/** The four types of values, with their operators and their order, all on {@link Bits}. */
public enum ValueType {
    INT(Primitive.INT,
        onIntegers(0, (a, b) -> (int) a + (int) b),
        onIntegers(Integer.MAX_VALUE, (a, b) -> Math.min((int) a, (int) b)),
        onIntegers(Integer.MIN_VALUE, (a, b) -> Math.max((int) a, (int) b))),
    LONG(Primitive.LONG,
        onIntegers(0, (a, b) -> a + b),
        onIntegers(Long.MAX_VALUE, (a, b) -> Math.min(a, b)),
        onIntegers(Long.MIN_VALUE, (a, b) -> Math.max(a, b))),
    FLOAT(Primitive.FLOAT,
        onReals(Bits.of(0f), (a, b) -> Bits.of(toFloat(a) + toFloat(b))),
        onReals(Bits.of(1 / 0f), (a, b) -> Bits.of(Math.min(toFloat(a), toFloat(b)))),
        onReals(Bits.of(-1 / 0f), (a, b) -> Bits.of(Math.max(toFloat(a), toFloat(b))))) {

        private static final int NANS = (1 << 23) - 1;

        @Override
        public long key(long bits) {
            return ((int) bits ^ (int) bits >> 31 >>> 1) - NANS;
        }

        @Override
        public long rank(long bits) {
            return Math.min((int) key(bits), Integer.MAX_VALUE - 2 * NANS + 1);
        }

        @Override
        public long ofKey(long key) {
            int flipped = (int) key + NANS;
            return flipped ^ flipped >> 31 >>> 1;
        }

        @Override
        public long mirror(long bits) {
            return (int) bits ^ Integer.MIN_VALUE;
        }
    },
    DOUBLE(Primitive.DOUBLE,
        onReals(Bits.of(0.0), (a, b) -> Bits.of(toDouble(a) + toDouble(b))),
        onReals(Bits.of(1 / 0.0), (a, b) -> Bits.of(Math.min(toDouble(a), toDouble(b)))),
        onReals(Bits.of(-1 / 0.0), (a, b) -> Bits.of(Math.max(toDouble(a), toDouble(b))))) {

        private static final long NANS = (1L << 52) - 1;

        @Override
        public long key(long bits) {
            return (bits ^ bits >> 63 >>> 1) - NANS;
        }

        @Override
        public long rank(long bits) {
            return Math.min(key(bits), Long.MAX_VALUE - 2 * NANS + 1);
        }

        @Override
        public long ofKey(long key) {
            long flipped = key + NANS;
            return flipped ^ flipped >> 63 >>> 1;
        }

        @Override
        public long mirror(long bits) {
            return bits ^ Long.MIN_VALUE;
        }
    };

    public final Operator sum;
    public final Operator min;
    public final Operator max;
    final Primitive primitive;

    ValueType(Primitive primitive, Operator sum, Operator min, Operator max) {
        this.primitive = primitive;
        this.sum = sum;
        this.min = min;
        this.max = max;
    }

    public final int width() {
        return Byte.SIZE * primitive.size;
    }

    /** The type of the keys and ranks. */
    public final ValueType integers() {
        return width() == Integer.SIZE ? INT : LONG;
    }

    /**
     * An integer of the same width in the order of {@code Arrays.sort}, and another for each
     * pattern of bits. Flipping a negative real's other bits puts all in order but for the negative
     * NaNs, which come first; subtracting their number wraps them round to the end.
     */
    public long key(long bits) {
        return bits;
    }

    /** The key, except that all NaNs have the same. */
    public long rank(long bits) {
        return bits;
    }

    public long ofKey(long key) {
        return key;
    }

    /** Reverses the order of the values, except that a NaN stays one. It is its own inverse. */
    public long mirror(long bits) {
        return ~bits;
    }
}
