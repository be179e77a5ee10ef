package bc2cl.internal.loops;

import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;

/**
 * The values of a function for the indices up to a count, as {@link Bits}.
 *
 * <p>The order in which they are combined follows from the count and the type alone. The constants
 * of this package therefore decide how floating-point sums round.
 */
public final class Values {
    final ValueType type;
    final int count;
    final IntToLongFunction bits;
    final Object origin;

    /** The bits are computed by {@code origin}, the program's function, which messages name. */
    public Values(ValueType type, int count, IntToLongFunction bits, Object origin) {
        this.type = type;
        this.count = count;
        this.bits = bits;
        this.origin = origin;
    }

    /** Integers that compare as these values do. */
    Values ranks() {
        return map(type.integers(), type::rank);
    }

    /** See {@link ValueType#mirror}. */
    Values mirrored() {
        return map(type, type::mirror);
    }

    /** These values, each of which is also stored as it is computed. */
    Values savedIn(Column column) {
        return new Values(type, count, i -> {
            long value = bits.applyAsLong(i);
            column.set(i, value);
            return value;
        }, origin);
    }

    Values map(ValueType newType, LongUnaryOperator function) {
        return new Values(newType, count, i -> function.applyAsLong(bits.applyAsLong(i)), origin);
    }
}
