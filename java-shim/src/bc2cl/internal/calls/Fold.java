package bc2cl.internal.calls;

import bc2cl.internal.loops.Block;
import bc2cl.internal.loops.Group;
import bc2cl.internal.loops.LocalColumn;
import bc2cl.internal.loops.Operator;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Values;
import bc2cl.internal.loops.Workspace;
import bc2cl.internal.pool.PoolBody.Worker;
import bc2cl.internal.pool.WorkItem;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;

/**
 * One level of a reduction: each work-item combines some values into one result.
 *
 * <p>The values are cut into blocks, so that a slice of the range needs only a slice of the data.
 * If the operator commutes, the work-items of a row share a block with interleaved indices, which
 * suits vectors and coalesced loads. Otherwise each has a block of its own.
 */
final class Fold {
    static final int ROW = 32;
    /** The most columns that the lanes of a CPU take at once. */
    private static final int HALF_ROW = ROW / 2;

    /** How many results there are. */
    final int items;
    private final Values source;
    private final Object origin;
    private final IntToLongFunction values;
    private final int count;
    private final LongBinaryOperator operator;
    private final long identity;
    private final boolean commutes;
    private final int blockSize;

    /** Each work-item takes {@code share} values, which is a power of two. */
    Fold(Values source, Operator operator, int share) {
        this.source = source;
        origin = source.origin;
        values = source.bits;
        count = source.count;
        this.operator = operator.function;
        identity = operator.identity;
        commutes = operator.commutes();
        int row = commutes ? ROW : 1;
        blockSize = share * row;
        items = Block.count(count, blockSize) * row;
    }

    /** Fills the results, and returns them. */
    long[] run(Workspace work, long[] results) {
        if (commutes && work.isOnCpu(origin)) {
            work.forEach(origin, HALF_ROW, items / ROW,
                (column, block) -> foldTwoColumns(column, block, results),
                item -> columnsInJava(item, HALF_ROW, results));
        } else if (commutes) {
            work.forEach(origin, ROW, items / ROW,
                (column, block) -> results[block * ROW + column] = foldColumn(column, block),
                item -> columnsInJava(item, ROW, results));
        } else {
            work.forEach(origin, items, block -> results[block] = fold(block, 0, 1),
                () -> blocksInJava(results));
        }
        return results;
    }

    /**
     * Two levels of a commutative reduction in one launch, with the bits that two would give: each
     * group folds its members' results in order. On a discrete GPU, the second launch would cost as
     * much as reading 100 MB. Rows beyond the last block give the identity.
     */
    boolean tryInGroups(Workspace work, long[] results) {
        LocalColumn folded = LocalColumn.of(ValueType.LONG, Group.SIZE);
        return work.tryInGroups(origin, results.length, (group, member) -> {
            folded.set(member, fold(group * (Group.SIZE / ROW) + member / ROW, member % ROW, ROW));
            Group.barrier();
            if (member == 0) {
                Block members = new Block(0, Group.SIZE, Group.SIZE);
                results[group] = members.fold(0, 1, identity, operator, folded::get);
            }
        });
    }

    private long fold(int block, int offset, int step) {
        return new Block(block, blockSize, count).fold(offset, step, initial(), operator, values);
    }

    /** A loop over whole rows is the same in all lanes of a vector, and so needs no masks. */
    private long foldColumn(int column, int number) {
        Block block = new Block(number, blockSize, count);
        long result = initial();
        int row = block.first;
        for (; row <= block.last - (ROW - 1); row += ROW) {
            result = operator.applyAsLong(result, values.applyAsLong(row + column));
        }
        int rest = row + column;
        return rest > block.last ? result : operator.applyAsLong(result, values.applyAsLong(rest));
    }

    /**
     * Folds this column and the one half a row further, so that lanes read the block in order. The
     * two results change places in each trip, and so the loop has one copy of the function.
     */
    private void foldTwoColumns(int column, int number, long[] results) {
        Block block = new Block(number, blockSize, count);
        long due = initial();
        long other = due;
        int half = block.first;
        for (; half <= block.last - (HALF_ROW - 1); half += HALF_ROW) {
            long result = operator.applyAsLong(due, values.applyAsLong(half + column));
            due = other;
            other = result;
        }
        int rest = half + column;
        if (rest <= block.last) {
            due = operator.applyAsLong(due, values.applyAsLong(rest));
        }
        boolean isFirstDue = half % ROW == 0;
        results[number * ROW + column] = isFirstDue ? due : other;
        results[number * ROW + HALF_ROW + column] = isFirstDue ? other : due;
    }

    private IntConsumer blocksInJava(long[] results) {
        InnerLoops loops = source.ownCopy(InnerLoops.COPIES);
        IntToLongFunction bits = source.bitsInJava();
        long initial = initial();
        return number -> results[number] =
                loops.inOrder(new Block(number, blockSize, count), initial, operator, bits);
    }

    /**
     * Neighbouring columns go through their block together, and so read memory in order. If the
     * range is half a row wide, each work-item also takes the column half a row further.
     */
    private Worker columnsInJava(WorkItem item, int width, long[] results) {
        InnerLoops loops = source.ownCopy(InnerLoops.COPIES);
        IntToLongFunction bits = source.bitsInJava();
        long initial = initial();
        Worker columns = (from, to) -> {
            int number = item.globalId(1);
            Block block = new Block(number, blockSize, count);
            Arrays.fill(results, number * ROW + from, number * ROW + to, initial);
            for (long row = block.first; row + from <= block.last; row += ROW) {
                loops.across((int) row + from, (int) Math.min(row + to, block.last + 1L), results,
                        number * ROW + from, operator, bits);
            }
        };
        return (from, to) -> {
            for (int offset = 0; offset < ROW; offset += width) {
                columns.runRow(offset + from, offset + to);
            }
        };
    }

    /** The identity, in a form in which the translator can see whether 32 bits will do. */
    private long initial() {
        return operator.applyAsLong(identity, identity);
    }
}
