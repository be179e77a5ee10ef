package java.lang;

import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;

/** What a for-each loop takes; only the program's own classes implement it here. */
public interface Iterable<T> {
    Iterator<T> iterator();

    default void forEach(Consumer<T> action) {
        Objects.requireNonNull(action);
        for (T element : this) {
            action.accept(element);
        }
    }
}
