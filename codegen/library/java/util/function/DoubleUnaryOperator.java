package java.util.function;

import java.util.Objects;

/** The functional interface of the same name in the JDK. */
public interface DoubleUnaryOperator {
    double applyAsDouble(double x);

    default DoubleUnaryOperator compose(DoubleUnaryOperator other) {
        Objects.requireNonNull(other);
        return x -> applyAsDouble(other.applyAsDouble(x));
    }

    default DoubleUnaryOperator andThen(DoubleUnaryOperator other) {
        Objects.requireNonNull(other);
        return x -> other.applyAsDouble(applyAsDouble(x));
    }

    static DoubleUnaryOperator identity() {
        return x -> x;
    }
}
