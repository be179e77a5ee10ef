package scala;

/** Scala's function of one argument. */
public interface Function1<T, R> {
    R apply(T argument);
}
