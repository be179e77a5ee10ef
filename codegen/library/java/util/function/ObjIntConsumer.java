package java.util.function;

/** The functional interface of the same name in the JDK. */
public interface ObjIntConsumer<T> {
    void accept(T x, int y);
}
