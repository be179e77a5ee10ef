package java.util.function;

/** The functional interface of the same name in the JDK. */
public interface LongFunction<R> {
    R apply(long x);
}
