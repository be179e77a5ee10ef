package bc2cl.internal.loops;

import java.util.function.IntToLongFunction;

/** Finds the first index that has the greatest of some integers, of which there is at least one. */
final class ArgMax {
    private ArgMax() {
    }

    static int of(Workspace work, Values ranks) {
        return ranks.type == ValueType.INT ? ofInts(work, ranks) : ofLongs(work, ranks);
    }

    /** One long holds both the rank and, inverted so that the first wins, the index. */
    private static int ofInts(Workspace work, Values ranks) {
        Values pairs = new Values(ValueType.LONG, ranks.count,
            i -> ranks.bits.applyAsLong(i) << Integer.SIZE | ~i & 0xffffffffL, ranks.origin);
        return ~(int) Reduction.run(work, pairs, ValueType.LONG.max);
    }

    /** Each work-item finds the best of its share, as in a {@link Fold}, and then those compete. */
    private static int ofLongs(Workspace work, Values ranks) {
        int blockSize = Reduction.shareOf(ranks.count) * Fold.ROW;
        int items = Block.count(ranks.count, blockSize) * Fold.ROW;
        Rows bests = Rows.borrow(work, ValueType.LONG, items);
        work.forEach(ranks.origin, items, item -> keepBest(
                new Block(item / Fold.ROW, blockSize, ranks.count), ranks.bits, bests, item));
        long greatest = Reduction.run(work, new Values(ValueType.LONG, items, bests::key, bests),
                ValueType.LONG.max);
        Values winners = new Values(ValueType.INT, items,
            item -> bests.key(item) == greatest ? bests.indices[item] : Integer.MAX_VALUE, bests);
        return (int) Reduction.run(work, winners, ValueType.INT.min);
    }

    /** A work-item with no values names an index beyond them all. */
    private static void keepBest(Block block, IntToLongFunction ranks, Rows bests, int item) {
        int bestIndex = block.first + item % Fold.ROW;
        long best = Long.MIN_VALUE;
        for (int i = bestIndex - Fold.ROW; i <= block.last - Fold.ROW; i += Fold.ROW) {
            long rank = ranks.applyAsLong(i + Fold.ROW);
            if (rank > best) {
                best = rank;
                bestIndex = i + Fold.ROW;
            }
        }
        bests.set(item, best, bestIndex);
    }
}
