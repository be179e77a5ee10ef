package java.util.function;

import java.util.Objects;

/** The functional interface of the same name in the JDK. */
public interface Consumer<T> {
    void accept(T x);

    default Consumer<T> andThen(Consumer<? super T> other) {
        Objects.requireNonNull(other);
        return x -> {
            accept(x);
            other.accept(x);
        };
    }
}
