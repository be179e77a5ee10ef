package fuzz.subject;

import java.util.ArrayList;
import java.util.List;

/** Something that only the JVM can do, which is thus a side exit, and a record of each use. */
public final class Jvm {
    /** More levels than a device's stack has, and far fewer than the JVM's. */
    public static final int DEEP = 1000;

    private static final List<Visit> VISITS = new ArrayList<>();

    /** One call of {@link Jvm#visit}. */
    public record Visit(int id, int value) {
    }

    /** A shape whose method no device can run, so that only some receivers of a call exit. */
    public record Locked(int id) implements Model.Shape {
        @Override
        public synchronized int measure(int scale) {
            return visit(id, scale);
        }
    }

    private Jvm() {
    }

    public static synchronized int visit(int id, int value) {
        VISITS.add(new Visit(id, value));
        return ~value;
    }

    public static void visitIf(boolean isRare, int id, int value) {
        if (isRare) {
            visit(id, value);
        }
    }

    /** Recurses down to a level. A descent that is too deep for a device counts as a visit. */
    public static int descend(int id, int level, int deepest) {
        if (level < deepest) {
            return descend(id, level + 1, deepest) + level;
        }
        return level == DEEP ? visit(id, level) : 0;
    }

    /** The visits since the last time. */
    public static synchronized List<Visit> takeVisits() {
        List<Visit> taken = List.copyOf(VISITS);
        VISITS.clear();
        return taken;
    }
}
