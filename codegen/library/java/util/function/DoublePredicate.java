package java.util.function;

import java.util.Objects;

/** The functional interface of the same name in the JDK. */
public interface DoublePredicate {
    boolean test(double x);

    default DoublePredicate and(DoublePredicate other) {
        Objects.requireNonNull(other);
        return x -> test(x) && other.test(x);
    }

    default DoublePredicate or(DoublePredicate other) {
        Objects.requireNonNull(other);
        return x -> test(x) || other.test(x);
    }

    default DoublePredicate negate() {
        return x -> !test(x);
    }
}
