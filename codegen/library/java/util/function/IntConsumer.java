package java.util.function;

import java.util.Objects;

/** The functional interface of the same name in the JDK. */
public interface IntConsumer {
    void accept(int x);

    default IntConsumer andThen(IntConsumer other) {
        Objects.requireNonNull(other);
        return x -> {
            accept(x);
            other.accept(x);
        };
    }
}
