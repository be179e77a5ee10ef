package java.util.function;

import java.util.Objects;

/** The functional interface of the same name in the JDK. */
public interface LongConsumer {
    void accept(long x);

    default LongConsumer andThen(LongConsumer other) {
        Objects.requireNonNull(other);
        return x -> {
            accept(x);
            other.accept(x);
        };
    }
}
