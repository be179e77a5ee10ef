package java.util.function;

import java.util.Objects;

/** The functional interface of the same name in the JDK. */
public interface IntPredicate {
    boolean test(int x);

    default IntPredicate and(IntPredicate other) {
        Objects.requireNonNull(other);
        return x -> test(x) && other.test(x);
    }

    default IntPredicate or(IntPredicate other) {
        Objects.requireNonNull(other);
        return x -> test(x) || other.test(x);
    }

    default IntPredicate negate() {
        return x -> !test(x);
    }
}
