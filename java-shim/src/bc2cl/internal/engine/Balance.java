package bc2cl.internal.engine;

import java.util.Arrays;

/**
 * How several devices share the calls of one translation. Thread-safe.
 *
 * <p>Each gets a share in proportion to its speed when last measured. Sharing can be slower than
 * the fastest device alone, so a trial times some calls each way. The better way is used until the
 * next trial, and the interval between trials grows.
 */
final class Balance {
    private static final int SHARED_CALLS = 6;
    private static final int TRIAL_CALLS = SHARED_CALLS + 3;
    private static final int FIRST_INTERVAL = 32;
    private static final int LONGEST_INTERVAL = 4096;
    /** A device that has failed is tried again with the largest share divided by this. */
    private static final int RETRY_DIVISOR = 64;
    /** Sharing has to win by this much, since its time varies more. */
    private static final double MARGIN = 1.05;

    /** In work-items a nanosecond; 0 for a device that has failed, until the next trial. */
    private final double[] speeds;
    /** The number of work-items in the calls that were measured. */
    private double items;
    private int calls;
    private int interval;
    private double[] bestShares;
    /** The best times of this trial, in nanoseconds for a work-item. */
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
            interval = FIRST_INTERVAL;
            calls = 0;
        } else if (calls >= TRIAL_CALLS + interval) {
            interval = Math.min(4 * interval, LONGEST_INTERVAL);
            calls = 0;
            double low = Arrays.stream(speeds).max().orElse(0) / RETRY_DIVISOR;
            Arrays.setAll(speeds, device -> speeds[device] > 0 ? speeds[device] : low);
        }
        if (calls == 0) {
            sharedTime = Double.POSITIVE_INFINITY;
            aloneTime = Double.POSITIVE_INFINITY;
        }
        return isFirst;
    }

    /** The share of each device. They add up to 1, unless all devices have failed. */
    synchronized double[] shares() {
        if (calls < SHARED_CALLS) {
            double total = Arrays.stream(speeds).sum();
            return Arrays.stream(speeds).map(speed -> speed > 0 ? speed / total : 0).toArray();
        }
        if (calls >= TRIAL_CALLS && MARGIN * sharedTime < aloneTime) {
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

    /** Records a call that ran to its end with these shares. */
    synchronized void end(double[] shares, double itemTime) {
        if (calls < SHARED_CALLS && itemTime < sharedTime) {
            sharedTime = itemTime;
            bestShares = shares;
            for (int device = 0; device < shares.length; device++) {
                fastest = shares[device] > shares[fastest] ? device : fastest;
            }
        } else if (calls >= SHARED_CALLS && calls < TRIAL_CALLS) {
            aloneTime = Math.min(aloneTime, itemTime);
        }
        calls++;
    }
}
