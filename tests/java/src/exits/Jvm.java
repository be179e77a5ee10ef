package exits;

import java.util.ArrayList;
import java.util.List;

/** Something that only the JVM can do, and a record of who has had it done. */
final class Jvm {
    private static final List<Integer> VISITORS = new ArrayList<>();

    private Jvm() {
    }

    /** Returns its argument. */
    static synchronized int visit(int visitor) {
        VISITORS.add(visitor);
        return visitor;
    }

    static void visitIfNegative(int[] data, int i) {
        if (data[i] < 0) {
            visit(i);
        }
    }

    /** The visitors since the last time, in rising order. */
    static synchronized List<Integer> takeVisitors() {
        List<Integer> sorted = VISITORS.stream().sorted().toList();
        VISITORS.clear();
        return sorted;
    }
}
