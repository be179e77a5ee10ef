package java.util;

/** A long chain makes a small table grow. In a large one it becomes a tree, which is an exit. */
final class HashMapPatch {
    private HashMapPatch() {}

    public static void treeifyBin(HashMap<?, ?> map, HashMap.Node<?, ?>[] table, int hash) {
        if (table != null && table.length >= HashMap.MIN_TREEIFY_CAPACITY) {
            treeOfCollidingKeys();
        }
        map.resize();
    }

    private static native void treeOfCollidingKeys();
}
