package java.util;

import bc2cl.device.MadeOnly;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** An object, or none. */
@MadeOnly
public final class Optional<T> {
    private final T value;

    private Optional(T value) {
        this.value = value;
    }

    public static <T> Optional<T> empty() {
        return new Optional<>(null);
    }

    public static <T> Optional<T> of(T value) {
        return new Optional<>(Objects.requireNonNull(value));
    }

    public static <T> Optional<T> ofNullable(T value) {
        return new Optional<>(value);
    }

    public boolean isPresent() {
        return value != null;
    }

    public boolean isEmpty() {
        return value == null;
    }

    public T get() {
        return orElseThrow();
    }

    public T orElse(T other) {
        return value != null ? value : other;
    }

    public T orElseGet(Supplier<T> other) {
        return value != null ? value : other.get();
    }

    public T orElseThrow() {
        if (value == null) {
            throw new NoSuchElementException("No value present");
        }
        return value;
    }

    public <X extends Throwable> T orElseThrow(Supplier<X> failure) throws X {
        if (value == null) {
            throw failure.get();
        }
        return value;
    }

    public void ifPresent(Consumer<T> action) {
        if (value != null) {
            action.accept(value);
        }
    }

    public Optional<T> filter(Predicate<T> wanted) {
        Objects.requireNonNull(wanted);
        return value == null || wanted.test(value) ? this : empty();
    }

    public <U> Optional<U> map(Function<T, U> function) {
        Objects.requireNonNull(function);
        return new Optional<>(value == null ? null : function.apply(value));
    }

    public <U> Optional<U> flatMap(Function<T, Optional<U>> function) {
        Objects.requireNonNull(function);
        return value == null ? empty() : Objects.requireNonNull(function.apply(value));
    }

    public boolean equals(Object other) {
        return other instanceof Optional && Objects.equals(value, ((Optional<?>) other).value);
    }

    public int hashCode() {
        return Objects.hashCode(value);
    }
}
