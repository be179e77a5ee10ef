package bc2cl.device;

/**
 * What the JDK's maps and sets of enums call to tell whether a key is of their class, in place of
 * the methods of these names. They hold the JVM's own object for the class, so these give that too.
 */
public final class Enums {
    private Enums() {}

    public static Class<?> getClass(Object key) {
        key.getClass(); // a failed check, since JVMs differ in the message for null
        return key instanceof Enum ? Host.declaringClass((Enum<?>) key) : null;
    }

    /** The class above is never that of a constant's body, so there is nothing more to try. */
    public static Class<?> getSuperclass(Class<?> type) {
        return type;
    }
}
