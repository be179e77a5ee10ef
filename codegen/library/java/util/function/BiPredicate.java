package java.util.function;

import java.util.Objects;

/** The functional interface of the same name in the JDK. */
public interface BiPredicate<T, U> {
    boolean test(T x, U y);

    default BiPredicate<T, U> and(BiPredicate<? super T, ? super U> other) {
        Objects.requireNonNull(other);
        return (x, y) -> test(x, y) && other.test(x, y);
    }

    default BiPredicate<T, U> or(BiPredicate<? super T, ? super U> other) {
        Objects.requireNonNull(other);
        return (x, y) -> test(x, y) || other.test(x, y);
    }

    default BiPredicate<T, U> negate() {
        return (x, y) -> !test(x, y);
    }
}
