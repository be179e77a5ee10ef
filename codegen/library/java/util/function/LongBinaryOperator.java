package java.util.function;

/** The functional interface of the same name in the JDK. */
public interface LongBinaryOperator {
    long applyAsLong(long x, long y);
}
