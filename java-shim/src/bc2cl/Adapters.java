package bc2cl;

import bc2cl.internal.loops.Bits;
import bc2cl.internal.loops.Values.Adapter;
import bc2cl.internal.pool.PrivateCopies;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** How each kind of function gives {@link Bits}. These are classes so that they can be copied. */
final class Adapters {
    static final PrivateCopies<Adapter> INTS = new PrivateCopies<>(new Ints());
    static final PrivateCopies<Adapter> TESTS = new PrivateCopies<>(new Tests());
    static final PrivateCopies<Adapter> FLOATS = new PrivateCopies<>(new Floats());
    static final PrivateCopies<Adapter> DOUBLES = new PrivateCopies<>(new Doubles());

    private Adapters() {
    }

    static final class Ints implements Adapter {
        @Override
        public IntToLongFunction bitsOf(Object function) {
            IntUnaryOperator value = (IntUnaryOperator) function;
            return i -> value.applyAsInt(i);
        }
    }

    static final class Tests implements Adapter {
        @Override
        public IntToLongFunction bitsOf(Object function) {
            IntPredicate test = (IntPredicate) function;
            return i -> test.test(i) ? 1 : 0;
        }
    }

    static final class Floats implements Adapter {
        @Override
        public IntToLongFunction bitsOf(Object function) {
            FloatValues.Function value = (FloatValues.Function) function;
            return i -> Bits.of(value.applyAsFloat(i));
        }
    }

    static final class Doubles implements Adapter {
        @Override
        public IntToLongFunction bitsOf(Object function) {
            IntToDoubleFunction value = (IntToDoubleFunction) function;
            return i -> Bits.of(value.applyAsDouble(i));
        }
    }
}
