package java.util.function;

/** The functional interface of the same name in the JDK. */
public interface UnaryOperator<T> extends Function<T, T> {
    static <T> UnaryOperator<T> identity() {
        return x -> x;
    }
}
