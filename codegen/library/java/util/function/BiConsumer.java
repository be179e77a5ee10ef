package java.util.function;

import java.util.Objects;

/** The functional interface of the same name in the JDK. */
public interface BiConsumer<T, U> {
    void accept(T x, U y);

    default BiConsumer<T, U> andThen(BiConsumer<? super T, ? super U> other) {
        Objects.requireNonNull(other);
        return (x, y) -> {
            accept(x, y);
            other.accept(x, y);
        };
    }
}
