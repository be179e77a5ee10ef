package bc2cl.internal.loops;

import java.util.concurrent.atomic.AtomicReference;

/**
 * The levels of one reduction. First each work-item folds a share of the values. If that leaves
 * many results, each run of neighbours is folded into one. The few that remain are then finished.
 */
final class Reduction {
    /** The first level has enough work-items to fill a device, before their shares grow. */
    private static final int MIN_ITEMS = 1 << 15;
    private static final int PREFERRED_SHARE = 64;
    private static final int FEW_RESULTS = 4096;

    /** The last first-level results, for reuse: zeroing a new array is slow beside the kernel. */
    private static final AtomicReference<long[]> SPARE = new AtomicReference<>();

    private final Values values;
    private final Operator operator;
    private final int share;
    private final int items;

    /** There is at least one value. */
    Reduction(Values values, Operator operator) {
        this.values = values;
        this.operator = operator;
        share = values.shareOfEach(
                Math.max(MIN_ITEMS, Math.min(values.count / PREFERRED_SHARE, Values.MAX_ITEMS)));
        items = Fold.resultCount(values.count, operator, share);
    }

    long run() {
        if (items <= FEW_RESULTS) {
            return finish(Fold.run(values, operator, share, new long[items]));
        }
        long[] runs = new long[(items - 1) / GroupFold.GROUP_SIZE + 1];
        if (!operator.commutes || !GroupFold.tryToRun(values, operator, share, runs)) {
            foldTwice(runs);
        }
        return finish(runs);
    }

    private void foldTwice(long[] runs) {
        long[] spare = SPARE.getAndSet(null);
        long[] first = spare != null && spare.length == items ? spare : new long[items];
        values.caller.keeping(null, first, () -> {
            Fold.run(values, operator, share, first);
            Fold.run(values.nextLevel(first, operator), operator.inOrder(), GroupFold.GROUP_SIZE,
                    runs);
        });
        SPARE.set(first);
    }

    /**
     * Combines the last results. A program's operator, which never counts as commutative, is still
     * run in kernels, since it may read arrays that a scope keeps on the device.
     */
    private long finish(long[] results) {
        if (results.length > 1 && !operator.commutes) {
            long[] fewer = new long[Fold.resultCount(results.length, operator, PREFERRED_SHARE)];
            Values level = values.nextLevel(results, operator);
            return finish(Fold.run(level, operator, PREFERRED_SHARE, fewer));
        }
        // Neighbours are combined round after round, so that no step waits for the one before.
        for (int left = results.length; left > 1; left = (left + 1) / 2) {
            for (int i = 0; i < left / 2; i++) {
                results[i] = operator.function.applyAsLong(results[2 * i], results[2 * i + 1]);
            }
            results[left / 2] = results[left - 1];
        }
        return results[0];
    }
}
