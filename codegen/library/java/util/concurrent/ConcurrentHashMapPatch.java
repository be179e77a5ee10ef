package java.util.concurrent;

/** Lets a kernel read the map as it was when the call began. Each change of it is an exit. */
final class ConcurrentHashMapPatch {
    private ConcurrentHashMapPatch() {}

    public static ConcurrentHashMap.Node<?, ?> tabAt(ConcurrentHashMap.Node<?, ?>[] bins, int at) {
        return bins[at];
    }
}
