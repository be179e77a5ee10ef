package java.util.function;

import java.util.Objects;

/** The functional interface of the same name in the JDK. */
public interface LongUnaryOperator {
    long applyAsLong(long x);

    default LongUnaryOperator compose(LongUnaryOperator other) {
        Objects.requireNonNull(other);
        return x -> applyAsLong(other.applyAsLong(x));
    }

    default LongUnaryOperator andThen(LongUnaryOperator other) {
        Objects.requireNonNull(other);
        return x -> other.applyAsLong(applyAsLong(x));
    }

    static LongUnaryOperator identity() {
        return x -> x;
    }
}
