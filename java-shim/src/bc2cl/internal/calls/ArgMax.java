package bc2cl.internal.calls;

import bc2cl.internal.loops.Block;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Values;
import bc2cl.internal.loops.Workspace;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;

/**
 * Finds the first index that has the greatest of some integers, of which there is at least one.
 * Each work-item finds the best in its column of a block, as in a {@link Fold}, and those compete.
 */
final class ArgMax {
    private static final int ROW = Fold.ROW;
    /** A CPU is filled by far fewer work-items than a GPU, so its shares grow sooner. */
    private static final int LEAST_ITEMS_ON_CPU = 512;
    private static final int SHARE_ON_CPU = 64;
    private static final int BLOCKS_IN_JAVA = 256;

    private final IntToLongFunction ranks;
    private final int count;
    private final LongBinaryOperator max;
    private final Order order;
    private final long least;
    private final int blockSize;
    private final int items;
    private final Rows bests;

    /** Compares in the ranks' own width, so that vectors have as many lanes as they can. */
    private interface Order {
        boolean isAbove(long a, long b);
    }

    private ArgMax(Workspace work, Values source, int share) {
        ranks = source.bits;
        count = source.count;
        max = source.type.max.function;
        order = source.type == ValueType.INT ? (a, b) -> (int) a > (int) b : (a, b) -> a > b;
        least = source.type.max.identity;
        blockSize = share * ROW;
        items = Block.count(count, blockSize) * ROW;
        bests = Rows.borrow(work, source.type, items);
    }

    static int of(Workspace work, Values ranks) {
        if (work.staysInJava(ranks.origin)) {
            return inBlocks(work, ranks);
        }
        int share = Reduction.shareOf(ranks.count);
        if (!work.isOnGpu(ranks.origin)) {
            share = Math.max(share,
                    Math.min(Block.sizeFor(ranks.count, LEAST_ITEMS_ON_CPU), SHARE_ON_CPU));
        } else if (ranks.type == ValueType.INT) {
            return inOneLaunch(work, ranks);
        }
        ArgMax search = new ArgMax(work, ranks, share);
        work.forEach(ranks.origin, ROW, search.items / ROW, search::keepBest);
        return search.winner(work);
    }

    /** Java is quickest along a long block, in which a new best is rare. */
    private static int inBlocks(Workspace work, Values ranks) {
        int count = ranks.count;
        int size = Block.sizeFor(count, BLOCKS_IN_JAVA);
        long[] greatest = new long[Block.count(count, size)];
        int[] indices = new int[greatest.length];
        BiFunction<InnerLoops, IntToLongFunction, IntConsumer> step = (loops, bits) -> number ->
                indices[number] =
                        loops.findGreatest(new Block(number, size, count), bits, greatest, number);
        work.forEach(ranks.origin, greatest.length, step.apply(InnerLoops.SHARED, ranks.bits),
            () -> step.apply(ranks.ownCopy(InnerLoops.COPIES), ranks.bitsInJava()));
        int winner = 0;
        for (int number = 1; number < greatest.length; number++) {
            winner = greatest[number] > greatest[winner] ? number : winner;
        }
        return indices[winner];
    }

    /** A long has room for the rank and for the index, which is inverted so that the first wins. */
    private static int inOneLaunch(Workspace work, Values ranks) {
        IntToLongFunction bits = ranks.bits;
        Values pairs = new Values(ValueType.LONG, ranks.count,
            i -> bits.applyAsLong(i) << Integer.SIZE | ~i & 0xffffffffL, ranks.origin);
        return ~(int) Reduction.run(work, pairs, ValueType.LONG.max);
    }

    /** A column with no values names an index beyond them all. */
    private void keepBest(int column, int number) {
        Block block = new Block(number, blockSize, count);
        long best = max.applyAsLong(least, least);
        int bestRow = block.first;
        int row = block.first;
        for (; row <= block.last - (ROW - 1); row += ROW) {
            long rank = ranks.applyAsLong(row + column);
            bestRow = order.isAbove(rank, best) ? row : bestRow;
            best = max.applyAsLong(best, rank);
        }
        int rest = row + column;
        long last = rest > block.last ? best : max.applyAsLong(best, ranks.applyAsLong(rest));
        bests.set(number * ROW + column, last, last != best ? rest : bestRow + column);
    }

    private int winner(Workspace work) {
        long greatest = Reduction.run(work, new Values(ValueType.LONG, items, bests::key, bests),
                ValueType.LONG.max);
        Values winners = new Values(ValueType.INT, items,
            item -> bests.key(item) == greatest ? bests.indices[item] : Integer.MAX_VALUE, bests);
        return (int) Reduction.run(work, winners, ValueType.INT.min);
    }
}
