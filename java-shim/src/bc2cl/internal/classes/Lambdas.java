package bc2cl.internal.classes;

/** Finds where a lambda was written, which the JVM tells only through the name of its class. */
public final class Lambdas {
    private Lambdas() {}

    /** The class in whose source a lambda stands, if known. For any other class, that class. */
    public static Class<?> hostOf(Class<?> type) {
        try {
            return Class.forName(hostName(type), false, type.getClassLoader());
        } catch (ClassNotFoundException | LinkageError hidden) {
            return type;
        }
    }

    /** What a message calls a function of this class. */
    public static String describe(Class<?> type) {
        String host = hostName(type);
        return host.equals(type.getName()) ? host : "A lambda in " + host;
    }

    private static String hostName(Class<?> type) {
        int end = type.getName().indexOf("$$Lambda");
        return end < 0 ? type.getName() : type.getName().substring(0, end);
    }
}
