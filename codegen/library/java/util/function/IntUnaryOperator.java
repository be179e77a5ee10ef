package java.util.function;

import java.util.Objects;

/** The functional interface of the same name in the JDK. */
public interface IntUnaryOperator {
    int applyAsInt(int x);

    default IntUnaryOperator compose(IntUnaryOperator other) {
        Objects.requireNonNull(other);
        return x -> applyAsInt(other.applyAsInt(x));
    }

    default IntUnaryOperator andThen(IntUnaryOperator other) {
        Objects.requireNonNull(other);
        return x -> other.applyAsInt(applyAsInt(x));
    }

    static IntUnaryOperator identity() {
        return x -> x;
    }
}
