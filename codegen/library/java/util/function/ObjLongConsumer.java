package java.util.function;

/** The functional interface of the same name in the JDK. */
public interface ObjLongConsumer<T> {
    void accept(T x, long y);
}
