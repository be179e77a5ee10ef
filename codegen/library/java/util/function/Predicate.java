package java.util.function;

import java.util.Objects;

/** The functional interface of the same name in the JDK. */
public interface Predicate<T> {
    boolean test(T x);

    default Predicate<T> and(Predicate<? super T> other) {
        Objects.requireNonNull(other);
        return x -> test(x) && other.test(x);
    }

    default Predicate<T> or(Predicate<? super T> other) {
        Objects.requireNonNull(other);
        return x -> test(x) || other.test(x);
    }

    default Predicate<T> negate() {
        return x -> !test(x);
    }

    static <T> Predicate<T> not(Predicate<T> other) {
        return other.negate();
    }

    static <T> Predicate<T> isEqual(Object target) {
        return x -> target == null ? x == null : target.equals(x);
    }
}
