package java.util.function;

import java.util.Objects;

/** The functional interface of the same name in the JDK. */
public interface BiFunction<T, U, R> {
    R apply(T x, U y);

    default <V> BiFunction<T, U, V> andThen(Function<R, V> other) {
        Objects.requireNonNull(other);
        return (x, y) -> other.apply(apply(x, y));
    }
}
