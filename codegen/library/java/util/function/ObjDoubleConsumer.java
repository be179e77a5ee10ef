package java.util.function;

/** The functional interface of the same name in the JDK. */
public interface ObjDoubleConsumer<T> {
    void accept(T x, double y);
}
