package bc2cl.internal.translation;

/** How much stack and private memory a translation gives each work-item. */
public final class Room {
    public static final Room USUAL = new Room(1, false);

    private static final int STEP = 16;
    /** That makes a deeper stack than a JVM's thread has by default. */
    private static final int MOST = STEP * STEP;

    /** How many times the usual amount there is of whatever has no bound. */
    final int factor;
    /** Whether allocations count as having no bound even if a launch could tell one. */
    final boolean isAllFixed;

    private Room(int factor, boolean isAllFixed) {
        this.factor = factor;
        this.isAllFixed = isAllFixed;
    }

    /** Null if this is the most. */
    public Room more() {
        return factor < MOST ? new Room(factor * STEP, isAllFixed) : null;
    }

    /** For a launch whose bounds are more than the device has. */
    public Room allFixed() {
        return new Room(factor, true);
    }

    boolean isSameAs(Room other) {
        return factor == other.factor && isAllFixed == other.isAllFixed;
    }
}
