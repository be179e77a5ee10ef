package java.util.function;

import java.util.Comparator;
import java.util.Objects;

/** The functional interface of the same name in the JDK. */
public interface BinaryOperator<T> extends BiFunction<T, T, T> {
    static <T> BinaryOperator<T> minBy(Comparator<T> order) {
        Objects.requireNonNull(order);
        return (x, y) -> order.compare(x, y) <= 0 ? x : y;
    }

    static <T> BinaryOperator<T> maxBy(Comparator<T> order) {
        Objects.requireNonNull(order);
        return (x, y) -> order.compare(x, y) >= 0 ? x : y;
    }
}
