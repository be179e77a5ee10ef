package bc2cl.internal.placement;

/**
 * Finds by timing whether Java or a device is faster for one function, at counts of about one size.
 * The faster leads, and runs the calls. The other is tried again, for a few milliseconds each time
 * and ever more rarely, since both get faster as they warm up. Thread-safe.
 */
public final class Contest {
    /** The time that Java must have taken before a device is first tried. */
    public static final long FIRST_WAIT_NANOS = 50_000_000;

    /** Calls are timed in spells of at least this long, since single ones vary too much. */
    private static final long SPELL_NANOS = 5_000_000;
    private static final int GREATEST_PATIENCE = 256;
    private static final int GREATEST_HANDICAP = 32;

    private final Side java = new Side();
    private final Side device = new Side();
    /** The time that the leader is to take before the other is tried. */
    private double untilTrial;
    /** The time that Java is to take before a device is asked again. */
    private long untilDevice = FIRST_WAIT_NANOS;
    /** How many times as long as a trial the leader runs before the next. */
    private int patience = 2;
    private volatile boolean favoursDevice;

    /** The times of one place. */
    private static final class Side {
        long totalNanos;
        private long spellNanos;
        private long spellCount;
        /** For each index, in the last two spells. */
        private double latest = Double.POSITIVE_INFINITY;
        private double earlier = Double.POSITIVE_INFINITY;

        /** Returns whether the call ends a spell. */
        boolean add(long nanos, long count) {
            totalNanos += nanos;
            spellNanos += nanos;
            spellCount += count;
            if (spellNanos < SPELL_NANOS) {
                return false;
            }
            earlier = latest;
            latest = (double) spellNanos / spellCount;
            spellNanos = 0;
            spellCount = 0;
            return true;
        }

        /** The lesser, since a pause or a first use only ever adds time. Infinite if unknown. */
        double nanosPerIndex() {
            return Math.min(latest, earlier);
        }

        boolean isWarm() {
            return earlier < Double.POSITIVE_INFINITY;
        }
    }

    /** Whether the next call is to run on the device. */
    public boolean favoursDevice() {
        return favoursDevice;
    }

    /** Records a call that has run. */
    public synchronized void record(boolean onDevice, long nanos, long count) {
        Side side = onDevice ? device : java;
        Side leader = leader();
        untilTrial -= side == leader ? nanos : 0;
        untilDevice -= onDevice ? 0 : nanos;
        if (side.add(nanos, count) && (leader() != leader || side != leader && side.isWarm())) {
            scheduleTrial(count);
        }
        favoursDevice = untilDevice <= 0 && (leader() == device) == (untilTrial > 0);
    }

    /** Keeps calls off the device until Java has taken this much longer. */
    public synchronized void postponeDevice(long nanos) {
        untilDevice = nanos;
        favoursDevice = false;
    }

    /** Whether the place has been timed, and the other has proved faster. */
    synchronized boolean hasLost(boolean onDevice) {
        Side side = onDevice ? device : java;
        return side != leader() && side.isWarm();
    }

    synchronized boolean isLedByDevice() {
        return leader() == device;
    }

    /** Infinite until Java has been timed. */
    synchronized double expectedNanosInJava(long count) {
        return java.nanosPerIndex() * count;
    }

    synchronized long nanosInJava() {
        return java.totalNanos;
    }

    private Side leader() {
        return device.nanosPerIndex() < java.nanosPerIndex() ? device : java;
    }

    /** A place that has lost by far is unlikely to win, and waits longer. */
    private void scheduleTrial(long count) {
        double lost = Math.max(java.nanosPerIndex(), device.nanosPerIndex());
        double handicap = Math.min(lost / leader().nanosPerIndex(), GREATEST_HANDICAP);
        untilTrial = patience * handicap * Math.max(lost * count, SPELL_NANOS);
        patience = Math.min(2 * patience, GREATEST_PATIENCE);
    }
}
