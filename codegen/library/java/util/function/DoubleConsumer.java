package java.util.function;

import java.util.Objects;

/** The functional interface of the same name in the JDK. */
public interface DoubleConsumer {
    void accept(double x);

    default DoubleConsumer andThen(DoubleConsumer other) {
        Objects.requireNonNull(other);
        return x -> {
            accept(x);
            other.accept(x);
        };
    }
}
