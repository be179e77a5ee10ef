package java.util.function;

/** The functional interface of the same name in the JDK. */
public interface IntFunction<R> {
    R apply(int x);
}
