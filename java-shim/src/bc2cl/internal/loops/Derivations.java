package bc2cl.internal.loops;

import bc2cl.internal.pool.PrivateCopies;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;

/**
 * The functions with which {@link Values} makes values from others. Each hot function in Java gets
 * a copy. No two share a class: to the translator, an object that leads to one of its own class is
 * a linked list, and the calls a recursion.
 */
public interface Derivations {
    PrivateCopies<Derivations> COPIES = new PrivateCopies<>(new Code());

    IntToLongFunction ranks(IntToLongFunction source, ValueType order);

    IntToLongFunction mirrored(IntToLongFunction source, ValueType order);

    IntToLongFunction mapped(IntToLongFunction source, LongUnaryOperator function);

    IntToLongFunction savedIn(IntToLongFunction source, Column column);

    IntToLongFunction asIndicesOf(IntToLongFunction source, Column column);

    /** The one implementation. */
    final class Code implements Derivations {
        @Override
        public IntToLongFunction ranks(IntToLongFunction source, ValueType order) {
            return i -> order.rank(source.applyAsLong(i));
        }

        @Override
        public IntToLongFunction mirrored(IntToLongFunction source, ValueType order) {
            return i -> order.mirror(source.applyAsLong(i));
        }

        @Override
        public IntToLongFunction mapped(IntToLongFunction source, LongUnaryOperator function) {
            return i -> function.applyAsLong(source.applyAsLong(i));
        }

        @Override
        public IntToLongFunction savedIn(IntToLongFunction source, Column column) {
            return i -> {
                long value = source.applyAsLong(i);
                column.set(i, value);
                return value;
            };
        }

        @Override
        public IntToLongFunction asIndicesOf(IntToLongFunction source, Column column) {
            return i -> {
                long index = source.applyAsLong(i);
                column.get((int) index);
                return index;
            };
        }
    }
}
