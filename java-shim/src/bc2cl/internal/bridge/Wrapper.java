package bc2cl.internal.bridge;

/**
 * A kernel of ours that lasts for one call of a program's function. One class serves all functions,
 * so what is learnt or said about a kernel class goes by the function's class instead.
 */
public interface Wrapper {
    /** The class under which to remember things about any kernel. */
    static Class<?> subjectOf(Object kernel) {
        return kernel instanceof Wrapper ? ((Wrapper) kernel).subject() : kernel.getClass();
    }

    /** What to call any kernel's entry method in a message. */
    static String nameOf(Object kernel, String entry) {
        return kernel instanceof Wrapper ? ((Wrapper) kernel).name()
                : kernel.getClass().getName() + "." + entry;
    }

    /** The class in whose source a lambda stands, if known. Any other class is its own author. */
    static Class<?> authorOf(Class<?> type) {
        try {
            return Class.forName(authorName(type), false, type.getClassLoader());
        } catch (ClassNotFoundException | LinkageError hidden) {
            return type;
        }
    }

    static String authorName(Class<?> type) {
        return type.getName().replaceFirst("\\$\\$Lambda.*", "");
    }

    Object function();

    Class<?> subject();

    String name();

    boolean isFastMath();

    /** What these global ids mean to the program, such as " at index 3"; or nothing. */
    String place(int[] ids);
}
