package java.util.function;

import java.util.Objects;

/** The functional interface of the same name in the JDK. */
public interface Function<T, R> {
    R apply(T x);

    default <V> Function<V, R> compose(Function<V, T> other) {
        Objects.requireNonNull(other);
        return x -> apply(other.apply(x));
    }

    default <V> Function<T, V> andThen(Function<R, V> other) {
        Objects.requireNonNull(other);
        return x -> other.apply(apply(x));
    }

    static <T> Function<T, T> identity() {
        return x -> x;
    }
}
