package java.util.function;

/** The functional interface of the same name in the JDK. */
public interface ToLongBiFunction<T, U> {
    long applyAsLong(T x, U y);
}
