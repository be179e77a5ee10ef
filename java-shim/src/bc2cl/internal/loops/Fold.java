package bc2cl.internal.loops;

import com.aparapi.Range;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;

/**
 * One level of a reduction: each work-item combines some values into one result.
 *
 * <p>The values are cut into blocks, so that a slice of the range needs only a slice of the data.
 * If the operator commutes, the work-items of a row share a block and take its values in turn, as
 * suits both vectors and a GPU's memory. Otherwise each has a block of its own.
 */
class Fold extends FunctionKernel {
    static final int ROW = 32;

    final LongBinaryOperator operator;
    final long identity;
    final long[] results;
    private final IntToLongFunction values;
    private final boolean commutes;
    private final int count;
    /** A power of two, so that no block ends beyond 2^31. */
    private final int blockSize;

    /** Each work-item takes {@code share} values, which is a power of two. */
    Fold(Values source, Operator operator, int share, long[] results) {
        super(source.author);
        values = source.bits;
        count = source.count;
        this.operator = operator.function;
        identity = operator.identity;
        commutes = operator.commutes;
        blockSize = share * rowOf(operator);
        this.results = results;
    }

    static int resultCount(int count, Operator operator, int share) {
        return ((count - 1) / (share * rowOf(operator)) + 1) * rowOf(operator);
    }

    private static int rowOf(Operator operator) {
        return operator.commutes ? ROW : 1;
    }

    final long[] launch() {
        if (commutes) {
            execute(Range.create2D(ROW, results.length / ROW, 1, 1));
        } else {
            execute("runInOrder", Range.create(results.length, 1));
        }
        return results;
    }

    @Override
    public void run() {
        int block = getGlobalId(1);
        results[block * ROW + getGlobalId(0)] = fold(block, getGlobalId(0), ROW);
    }

    void runInOrder() {
        results[getGlobalId()] = fold(getGlobalId(), 0, 1);
    }

    /** The counter stays one step behind the index, and so cannot wrap. */
    final long fold(int block, int offset, int step) {
        int start = block * blockSize - step;
        int end = Math.min(start + blockSize, count - step);
        long result = identity;
        for (int i = start + offset; i < end; i += step) {
            result = operator.applyAsLong(result, values.applyAsLong(i + step));
        }
        return result;
    }
}
