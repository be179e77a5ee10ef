package bc2cl.internal.engine;

import java.util.Arrays;

/**
 * How several devices share the calls of one translation. Thread-safe.
 *
 * <p>Each gets a share in proportion to its speed when last measured. But sharing has its costs, so
 * there are contests: some calls are shared, some run on the fastest device alone, and the better
 * way then serves for a rest that gets longer each time.
 */
final class Balance {
    private static final int SHARED_CALLS = 6;
    private static final int CONTEST_CALLS = SHARED_CALLS + 3;
    private static final int FIRST_REST = 32;
    private static final int LONGEST_REST = 4096;
    /** A device that has failed comes back with this part of the largest share. */
    private static final int TIMIDITY = 64;
    /** Sharing has to win by this much, since its time varies more. */
    private static final double MARGIN = 1.05;

    /** In work-items a nanosecond; 0 for a device that has failed, until the next contest. */
    private final double[] speeds;
    /** The size of the calls that all this is about. */
    private double items;
    private int calls;
    private int rest;
    private double[] bestShares;
    /** The best of this contest, in nanoseconds for a work-item. */
    private double sharedTime;
    private double aloneTime;
    private int fastest;

    Balance(int devices) {
        speeds = new double[devices];
        Arrays.fill(speeds, 1);
    }

    /** Starts afresh if the call is unlike those before, and returns whether it is the first. */
    synchronized boolean begin(double callItems) {
        boolean isFirst = items == 0;
        if (callItems > 4 * items || 4 * callItems < items) {
            items = callItems;
            rest = FIRST_REST;
            calls = 0;
        } else if (calls >= CONTEST_CALLS + rest) {
            rest = Math.min(4 * rest, LONGEST_REST);
            calls = 0;
            double timid = Arrays.stream(speeds).max().orElse(0) / TIMIDITY;
            Arrays.setAll(speeds, device -> speeds[device] > 0 ? speeds[device] : timid);
        }
        if (calls == 0) {
            sharedTime = Double.POSITIVE_INFINITY;
            aloneTime = Double.POSITIVE_INFINITY;
        }
        return isFirst;
    }

    /** For each device; they add up to 1, unless all have failed. */
    synchronized double[] shares() {
        if (calls < SHARED_CALLS) {
            double total = Arrays.stream(speeds).sum();
            return Arrays.stream(speeds).map(speed -> speed > 0 ? speed / total : 0).toArray();
        }
        if (calls >= CONTEST_CALLS && MARGIN * sharedTime < aloneTime) {
            return bestShares.clone();
        }
        double[] shares = new double[speeds.length];
        shares[fastest] = 1;
        return shares;
    }

    synchronized void measured(int device, double speed) {
        if (calls < SHARED_CALLS && speeds[device] > 0) {
            speeds[device] = speed;
        }
    }

    synchronized void failed(int device) {
        speeds[device] = 0;
        calls = 0;
    }

    /** Hears of a call that ran to its end with these shares. */
    synchronized void end(double[] shares, double itemTime) {
        if (calls < SHARED_CALLS && itemTime < sharedTime) {
            sharedTime = itemTime;
            bestShares = shares;
            for (int device = 0; device < shares.length; device++) {
                fastest = shares[device] > shares[fastest] ? device : fastest;
            }
        } else if (calls >= SHARED_CALLS && calls < CONTEST_CALLS) {
            aloneTime = Math.min(aloneTime, itemTime);
        }
        calls++;
    }
}
