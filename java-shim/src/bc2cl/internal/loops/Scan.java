package bc2cl.internal.loops;

import bc2cl.internal.range.NdRange;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;

/**
 * A prefix sum. One body sums within blocks; the totals of those get a prefix sum of their own; and
 * a second body adds to each element the total of the blocks before it.
 */
abstract class Scan extends FunctionBody {
    private static final int MIN_BLOCK_SIZE = 32;
    private static final int MAX_TOTALS_IN_JAVA = 4096;

    final LongBinaryOperator plus;
    /** A power of two, so that no block ends beyond 2^31. */
    final int blockSize;
    final ArrayBits sums;
    final long[] totals;

    private Scan(Object function, Operator sum, ArrayBits sums, int blockSize, long[] totals) {
        super(function);
        plus = sum.function;
        this.blockSize = blockSize;
        this.sums = sums;
        this.totals = totals;
    }

    static void run(Values source, Operator sum, ArrayBits sums) {
        int blockSize = Math.max(MIN_BLOCK_SIZE, source.shareOfEach(Values.MAX_ITEMS));
        long[] totals = new long[(source.count - 1) / blockSize + 1];
        boolean inJava = totals.length <= MAX_TOTALS_IN_JAVA;
        Caller caller = source.caller;
        caller.keeping(sums.array, inJava ? null : totals, () -> {
            caller.run(new WithinBlocks(source, sum, sums, blockSize, totals),
                    NdRange.of(totals.length));
            if (inJava) {
                for (int block = 1; block < totals.length; block++) {
                    totals[block] = sum.function.applyAsLong(totals[block - 1], totals[block]);
                }
            } else {
                run(source.nextLevel(totals, sum), sum, ArrayBits.of(totals));
            }
            caller.run(new AcrossBlocks(sum, sums, blockSize, totals),
                    NdRange.of(Math.max(0, source.count - blockSize)));
        });
    }

    private static final class WithinBlocks extends Scan {
        private final IntToLongFunction values;
        private final int count;
        private final long zero;

        WithinBlocks(Values source, Operator sum, ArrayBits sums, int blockSize, long[] totals) {
            super(source.origin, sum, sums, blockSize, totals);
            values = source.bits;
            count = source.count;
            zero = sum.identity;
        }

        @Override
        protected void runItem(int block, int unusedY, int unusedZ) {
            int before = block * blockSize - 1;
            int last = Math.min(before + blockSize, count - 1);
            long total = zero;
            for (int i = before; i < last; i++) {
                total = plus.applyAsLong(total, values.applyAsLong(i + 1));
                sums.setter.set(i + 1, total);
            }
            totals[block] = total;
        }
    }

    /** The first block needs nothing added, so the range starts with the second. */
    private static final class AcrossBlocks extends Scan {
        AcrossBlocks(Operator sum, ArrayBits sums, int blockSize, long[] totals) {
            super(sum.origin, sum, sums, blockSize, totals);
        }

        @Override
        protected void runItem(int x, int unusedY, int unusedZ) {
            int i = x + blockSize;
            long earlier = totals[x / blockSize];
            sums.setter.set(i, plus.applyAsLong(earlier, sums.getter.applyAsLong(i)));
        }
    }
}
