package java.util.function;

import java.util.Objects;

/** The functional interface of the same name in the JDK. */
public interface LongPredicate {
    boolean test(long x);

    default LongPredicate and(LongPredicate other) {
        Objects.requireNonNull(other);
        return x -> test(x) && other.test(x);
    }

    default LongPredicate or(LongPredicate other) {
        Objects.requireNonNull(other);
        return x -> test(x) || other.test(x);
    }

    default LongPredicate negate() {
        return x -> !test(x);
    }
}
