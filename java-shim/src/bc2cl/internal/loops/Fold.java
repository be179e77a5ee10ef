package bc2cl.internal.loops;

import bc2cl.internal.range.NdRange;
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

    /** How many results there are. */
    final int items;
    private final Object origin;
    private final IntToLongFunction values;
    private final int count;
    private final LongBinaryOperator operator;
    private final long identity;
    private final boolean commutes;
    private final int blockSize;

    /** Each work-item takes {@code share} values, which is a power of two. */
    Fold(Values source, Operator operator, int share) {
        origin = source.origin;
        values = source.bits;
        count = source.count;
        this.operator = operator.function;
        identity = operator.identity;
        commutes = operator.commutes;
        int row = commutes ? ROW : 1;
        blockSize = share * row;
        items = Block.count(count, blockSize) * row;
    }

    /** Fills the results, and returns them. */
    long[] run(Workspace work, long[] results) {
        if (commutes) {
            work.run(new Interleaved(results), NdRange.of(ROW, items / ROW));
        } else {
            work.forEach(origin, items, block -> results[block] = fold(block, 0, 1));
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
        // The same identity, in which the translator can see whether 32 bits will do.
        long initial = operator.applyAsLong(identity, identity);
        return new Block(block, blockSize, count).fold(offset, step, initial, operator, values);
    }

    private final class Interleaved extends FunctionBody {
        private final long[] results;

        Interleaved(long[] results) {
            super(origin);
            this.results = results;
        }

        @Override
        protected void runItem(int column, int block, int unused) {
            results[block * ROW + column] = fold(block, column, ROW);
        }
    }
}
