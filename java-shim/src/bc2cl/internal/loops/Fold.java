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
abstract class Fold extends FunctionBody {
    static final int ROW = 32;

    final LongBinaryOperator operator;
    final long identity;
    final long[] results;
    private final IntToLongFunction values;
    private final int count;
    /** A power of two, so that no block ends beyond 2^31. */
    private final int blockSize;

    /** Each work-item takes {@code share} values, which is a power of two. */
    Fold(Values source, Operator operator, int share, long[] results) {
        super(source.origin);
        values = source.bits;
        count = source.count;
        this.operator = operator.function;
        identity = operator.identity;
        blockSize = share * rowOf(operator);
        this.results = results;
    }

    static int resultCount(int count, Operator operator, int share) {
        return ((count - 1) / (share * rowOf(operator)) + 1) * rowOf(operator);
    }

    /** Fills the results, of which there are {@link #resultCount}, and returns them. */
    static long[] run(Values source, Operator operator, int share, long[] results) {
        if (operator.commutes) {
            source.caller.run(new Interleaved(source, operator, share, results),
                    NdRange.of(ROW, results.length / ROW));
        } else {
            source.caller.run(new InOrder(source, operator, share, results),
                    NdRange.of(results.length));
        }
        return results;
    }

    private static int rowOf(Operator operator) {
        return operator.commutes ? ROW : 1;
    }

    /** The counter stays one step behind the index, and so cannot wrap. */
    final long fold(int block, int offset, int step, long initial) {
        int start = block * blockSize - step;
        int end = Math.min(start + blockSize, count - step);
        long result = initial;
        for (int i = start + offset; i < end; i += step) {
            result = operator.applyAsLong(result, values.applyAsLong(i + step));
        }
        return result;
    }

    private static final class Interleaved extends Fold {
        Interleaved(Values source, Operator operator, int share, long[] results) {
            super(source, operator, share, results);
        }

        @Override
        protected void runItem(int column, int block, int unused) {
            // The same identity, in which the translator can see whether 32 bits will do.
            long initial = operator.applyAsLong(identity, identity);
            results[block * ROW + column] = fold(block, column, ROW, initial);
        }
    }

    private static final class InOrder extends Fold {
        InOrder(Values source, Operator operator, int share, long[] results) {
            super(source, operator, share, results);
        }

        @Override
        protected void runItem(int block, int unusedY, int unusedZ) {
            results[block] = fold(block, 0, 1, identity);
        }
    }
}
