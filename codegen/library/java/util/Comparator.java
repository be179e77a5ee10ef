package java.util;

import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/** An order, and the ways to build one. */
public interface Comparator<T> {
    int compare(T x, T y);

    default Comparator<T> reversed() {
        return (x, y) -> compare(y, x);
    }

    default Comparator<T> thenComparing(Comparator<T> other) {
        Objects.requireNonNull(other);
        return (x, y) -> {
            int order = compare(x, y);
            return order != 0 ? order : other.compare(x, y);
        };
    }

    default <U extends Comparable<U>> Comparator<T> thenComparing(Function<T, U> key) {
        return thenComparing(comparing(key));
    }

    default <U> Comparator<T> thenComparing(Function<T, U> key, Comparator<U> order) {
        return thenComparing(comparing(key, order));
    }

    static <T extends Comparable<T>> Comparator<T> naturalOrder() {
        return (x, y) -> x.compareTo(y);
    }

    static <T extends Comparable<T>> Comparator<T> reverseOrder() {
        return (x, y) -> y.compareTo(x);
    }

    static <T, U extends Comparable<U>> Comparator<T> comparing(Function<T, U> key) {
        Objects.requireNonNull(key);
        return (x, y) -> key.apply(x).compareTo(key.apply(y));
    }

    static <T, U> Comparator<T> comparing(Function<T, U> key, Comparator<U> order) {
        Objects.requireNonNull(key);
        Objects.requireNonNull(order);
        return (x, y) -> order.compare(key.apply(x), key.apply(y));
    }

    default Comparator<T> thenComparingInt(ToIntFunction<T> key) {
        return thenComparing(comparingInt(key));
    }

    static <T> Comparator<T> comparingInt(ToIntFunction<T> key) {
        Objects.requireNonNull(key);
        return (x, y) -> Integer.compare(key.applyAsInt(x), key.applyAsInt(y));
    }

    default Comparator<T> thenComparingLong(ToLongFunction<T> key) {
        return thenComparing(comparingLong(key));
    }

    static <T> Comparator<T> comparingLong(ToLongFunction<T> key) {
        Objects.requireNonNull(key);
        return (x, y) -> Long.compare(key.applyAsLong(x), key.applyAsLong(y));
    }

    default Comparator<T> thenComparingDouble(ToDoubleFunction<T> key) {
        return thenComparing(comparingDouble(key));
    }

    static <T> Comparator<T> comparingDouble(ToDoubleFunction<T> key) {
        Objects.requireNonNull(key);
        return (x, y) -> Double.compare(key.applyAsDouble(x), key.applyAsDouble(y));
    }
}
