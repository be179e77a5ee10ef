package bc2cl.internal.loops;

import java.util.function.IntToLongFunction;

/** The values of a function for the indices up to a count, as {@link Bits}. */
public final class Values {
    public final ValueType type;
    public final int count;
    public final IntToLongFunction bits;
    public final Object origin;

    /** The bits are computed by {@code origin}, the program's function, which messages name. */
    public Values(ValueType type, int count, IntToLongFunction bits, Object origin) {
        this.type = type;
        this.count = count;
        this.bits = bits;
        this.origin = origin;
    }

    // No function below captures this object, or shares a class with another. To the translator,
    // an object that leads to one of its own class is a linked list, and the calls a recursion.

    /** Integers that compare as these values do. */
    public Values ranks() {
        ValueType order = type;
        IntToLongFunction source = bits;
        return new Values(type.integers(), count, i -> order.rank(source.applyAsLong(i)), origin);
    }

    /** See {@link ValueType#mirror}. */
    public Values mirrored() {
        ValueType order = type;
        IntToLongFunction source = bits;
        return new Values(type, count, i -> order.mirror(source.applyAsLong(i)), origin);
    }

    /** These values, each of which is also stored as it is computed. */
    public Values savedIn(Column column) {
        IntToLongFunction source = bits;
        return new Values(type, count, i -> {
            long value = source.applyAsLong(i);
            column.set(i, value);
            return value;
        }, origin);
    }
}
