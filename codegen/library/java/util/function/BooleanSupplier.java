package java.util.function;

/** The functional interface of the same name in the JDK. */
public interface BooleanSupplier {
    boolean getAsBoolean();
}
