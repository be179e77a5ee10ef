package java.lang;

/** Stands in for the thread-locals in which the JDK keeps nothing but scratch. */
final class Scratch {
    private Scratch() {}

    static Object get(ThreadLocal<?> local) {
        return local.initialValue();
    }
}
