package bc2cl.internal.calls;

import bc2cl.internal.loops.Block;
import bc2cl.internal.loops.Group;
import bc2cl.internal.loops.Operator;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Values;
import bc2cl.internal.loops.Workspace;

/**
 * The levels of one reduction. First each work-item folds a share of the values. If that leaves
 * many results, each run of neighbours is folded into one. The few that remain are then finished.
 */
final class Reduction {
    /** Where the order is free, a CPU takes this many, since it reads fastest straight on. */
    private static final int BLOCKS_ON_CPU = 1024;
    /** The first level has enough work-items to fill a device, before their shares grow. */
    private static final int MIN_ITEMS = 1 << 15;
    private static final int MAX_ITEMS = 1 << 18;
    private static final int PREFERRED_SHARE = 64;
    private static final int FEW_RESULTS = 4096;

    private final Workspace work;
    private final Operator operator;

    private Reduction(Workspace work, Operator operator) {
        this.work = work;
        this.operator = operator;
    }

    /** There is at least one value. */
    static long run(Workspace work, Values values, Operator operator) {
        return new Reduction(work, operator).reduce(values);
    }

    /** How many values each work-item of a first level takes. */
    static int shareOf(int count) {
        return Block.sizeFor(count,
                Math.max(MIN_ITEMS, Math.min(count / PREFERRED_SHARE, MAX_ITEMS)));
    }

    private long reduce(Values values) {
        boolean isOnGpu = work.isOnGpu(values.origin);
        boolean needsManyItems = isOnGpu || work.mayBeHandedOver();
        Fold first = needsManyItems || operator.freedom != Operator.Freedom.ANY_ORDER
                ? new Fold(values, operator, shareOf(values.count))
                : new Fold(values, operator.inOrder(), Block.sizeFor(values.count, BLOCKS_ON_CPU));
        if (first.items <= FEW_RESULTS) {
            return finish(first.run(work, new long[first.items]));
        }
        long[] runs = new long[Block.count(first.items, Group.SIZE)];
        if (!operator.commutes() || !isOnGpu || !first.tryInGroups(work, runs)) {
            work.preferSharing();
            long[] results = first.run(work, work.borrowLongs(first.items));
            new Fold(levelOf(results, first.items), operator.inOrder(), Group.SIZE).run(work, runs);
        }
        return finish(runs);
    }

    /**
     * Combines the last results. A program's operator, which never counts as commutative, is still
     * run in kernels, since it may read arrays that a scope keeps on the device.
     */
    private long finish(long[] results) {
        if (results.length > 1 && !operator.commutes()) {
            Fold next = new Fold(levelOf(results, results.length), operator, PREFERRED_SHARE);
            return finish(next.run(work, new long[next.items]));
        }
        return levelOf(results, results.length).ownCopy(InnerLoops.COPIES)
                .asTree(results, operator.function);
    }

    private Values levelOf(long[] results, int count) {
        return new Values(ValueType.LONG, count, i -> results[i], operator.origin);
    }
}
