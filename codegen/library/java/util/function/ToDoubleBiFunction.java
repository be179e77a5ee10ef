package java.util.function;

/** The functional interface of the same name in the JDK. */
public interface ToDoubleBiFunction<T, U> {
    double applyAsDouble(T x, U y);
}
