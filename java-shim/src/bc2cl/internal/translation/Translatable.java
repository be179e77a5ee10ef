package bc2cl.internal.translation;

/** An object whose entry method is to become a kernel. */
public interface Translatable {
    /** The object, whose fields and all that they lead to are the kernel's data. */
    Object instance();

    /** The name of an instance method without parameters. */
    String entry();

    /** The class under which translations, warnings and measurements are cached. */
    Class<?> subject();

    /** Whether fast maths is asked for by other means than an annotation on the object's class. */
    boolean isFastMath();

    /** Whether the object lasts for one call only, as the one that runs a lambda does. */
    boolean isTemporary();

    /** Whether each work-item that runs in Java has its own value of this field of the object. */
    default boolean isScratch(Class<?> owner, String field, int narrowDimensions) {
        return false;
    }
}
