package java.util.function;

/** The functional interface of the same name in the JDK. */
public interface DoubleBinaryOperator {
    double applyAsDouble(double x, double y);
}
