package bc2cl.internal.placement;

import bc2cl.internal.range.NdRange;

/**
 * Cuts the rest of a call that has turned out long in Java, across its last dimension, so that a
 * device can take over between two stages. Each adds about a quarter to the time so far, within
 * limits.
 */
final class Stages {
    private static final int GROWTH_FRACTION = 4;
    private static final long LEAST_STAGE_NANOS = 25_000_000;
    private static final long LONG_STAGE_NANOS = 200_000_000;
    /** By the number of dimensions. No thread of a device runs work-items across such a cut. */
    private static final int[] STEPS = {256, 16, 1};
    /** For less, the cost of a first launch would outweigh the gain. */
    private static final long LEAST_REST_NANOS = 100_000_000;

    private final int depth;
    private final int step;
    /** The first id of the last dimension that has not run. */
    private int next;
    private long nanos;
    /** For so long the device is not to be asked again. */
    private long waitNanos = LEAST_STAGE_NANOS;
    /** In the last stage, since the first ones also load and compile classes. */
    private double nanosPerLayer;

    /** The ids of the last dimension before the first have run. */
    Stages(NdRange range, int first) {
        depth = range.depth();
        step = STEPS[range.globalSizes().length - 1];
        next = first;
    }

    int next() {
        return next;
    }

    boolean areDone() {
        return next == depth;
    }

    /** Where the next stage is to end. One has run. */
    int end() {
        double wanted = Math.max(Math.min(nanos / GROWTH_FRACTION, LONG_STAGE_NANOS), waitNanos)
                / nanosPerLayer;
        long length = (long) Math.min(wanted, next); // the layers so far may have been cheap ones
        return (int) Math.min(((next + length) / step + 1) * step, depth);
    }

    void postponeDevice(long wait) {
        waitNanos = Math.max(wait, LEAST_STAGE_NANOS);
    }

    void ran(int end, long stageNanos) {
        nanosPerLayer = (double) stageNanos / (end - next);
        next = end;
        nanos += stageNanos;
    }

    /** The time that Java is expected to take for all stages; 0 before the first. */
    long expectedNanos() {
        return nanos + restNanos();
    }

    boolean isRestWorthADevice() {
        return nanos >= Contest.FIRST_WAIT_NANOS && restNanos() >= LEAST_REST_NANOS;
    }

    private long restNanos() {
        return (long) (nanosPerLayer * (depth - next));
    }
}
