package bc2cl.internal.loops;

import bc2cl.internal.pool.PrivateCopies;
import java.util.function.IntToLongFunction;

/** The values of a function for the indices up to a count, as {@link Bits}. */
public final class Values {
    public final ValueType type;
    public final int count;
    public final IntToLongFunction bits;
    public final Object origin;
    /** Null unless the bits come straight from the origin, through one of these. */
    private final PrivateCopies<Adapter> adapters;

    /** Turns a function of the program's into one that gives bits. */
    public interface Adapter {
        IntToLongFunction bitsOf(Object function);
    }

    /** The bits are computed by {@code origin}, the program's function, which messages name. */
    public Values(ValueType type, int count, IntToLongFunction bits, Object origin) {
        this(type, count, bits, origin, null);
    }

    public Values(ValueType type, int count, PrivateCopies<Adapter> adapters, Object function) {
        this(type, count, adapters.shared.bitsOf(function), function, adapters);
    }

    private Values(ValueType type, int count, IntToLongFunction bits, Object origin,
            PrivateCopies<Adapter> adapters) {
        this.type = type;
        this.count = count;
        this.bits = bits;
        this.origin = origin;
        this.adapters = adapters;
    }

    /** The copy of some code that is for running the origin in Java, once for each value. */
    public <T> T ownCopy(PrivateCopies<T> copies) {
        return copies.of(FunctionBody.subjectOf(origin, Values.class), count);
    }

    /** The same bits, from code that the JIT compiler can inline the origin into. */
    public IntToLongFunction bitsInJava() {
        return adapters != null ? ownCopy(adapters).bitsOf(origin) : bits;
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
