package bc2cl.internal.loops;

import bc2cl.internal.pool.PrivateCopies;
import java.util.function.BiFunction;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;

/** The values of a function for the indices up to a count, as {@link Bits}. */
public final class Values {
    public final ValueType type;
    public final int count;
    public final IntToLongFunction bits;
    public final Object origin;
    private final Supplier<IntToLongFunction> inJava;

    /** Turns a function of the program's into one that gives bits. */
    public interface Adapter {
        IntToLongFunction bitsOf(Object function);
    }

    /** The bits are computed by {@code origin}, the program's function, which messages name. */
    public Values(ValueType type, int count, IntToLongFunction bits, Object origin) {
        this(type, count, bits, origin, () -> bits);
    }

    public Values(ValueType type, int count, PrivateCopies<Adapter> adapters, Object function) {
        this(type, count, adapters.shared.bitsOf(function), function,
            () -> ownCopy(adapters, function, count).bitsOf(function));
    }

    private Values(ValueType type, int count, IntToLongFunction bits, Object origin,
            Supplier<IntToLongFunction> inJava) {
        this.type = type;
        this.count = count;
        this.bits = bits;
        this.origin = origin;
        this.inJava = inJava;
    }

    /** The copy of some code that is for calling a function so often in Java. */
    public static <T> T ownCopy(PrivateCopies<T> copies, Object function, int calls) {
        return copies.of(FunctionBody.subjectOf(function, Values.class), calls);
    }

    /** The copy that is for running the origin once for each value. */
    public <T> T ownCopy(PrivateCopies<T> copies) {
        return ownCopy(copies, origin, count);
    }

    /** The same bits, from code that the JIT compiler can inline the origin into. */
    public IntToLongFunction bitsInJava() {
        return inJava.get();
    }

    /** Integers that compare as these values do. */
    public Values ranks() {
        return derive(type.integers(), (code, source) -> code.ranks(source, type));
    }

    /** See {@link ValueType#mirror}. */
    public Values mirrored() {
        return derive(type, (code, source) -> code.mirrored(source, type));
    }

    /** The function's results for these values, which must not be mapped ones themselves. */
    public Values mapped(ValueType result, LongUnaryOperator function) {
        return derive(result, (code, source) -> code.mapped(source, function));
    }

    /** These values, each of which is also stored as it is computed. */
    public Values savedIn(Column column) {
        return derive(type, (code, source) -> code.savedIn(source, column));
    }

    /** These ints, of which one that is out of range throws what the column's array would. */
    public Values asIndicesOf(Column column) {
        return derive(type, (code, source) -> code.asIndicesOf(source, column));
    }

    private Values derive(ValueType result,
            BiFunction<Derivations, IntToLongFunction, IntToLongFunction> step) {
        return new Values(result, count, step.apply(Derivations.COPIES.shared, bits), origin,
            () -> step.apply(ownCopy(Derivations.COPIES), bitsInJava()));
    }
}
