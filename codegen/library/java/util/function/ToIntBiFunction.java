package java.util.function;

/** The functional interface of the same name in the JDK. */
public interface ToIntBiFunction<T, U> {
    int applyAsInt(T x, U y);
}
