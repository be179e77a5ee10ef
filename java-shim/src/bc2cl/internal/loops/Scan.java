package bc2cl.internal.loops;

import bc2cl.Scope;
import com.aparapi.Range;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;

/**
 * A prefix sum. One kernel sums within blocks; the totals of those get a prefix sum of their own;
 * and a second kernel adds to each element the total of the blocks before it.
 */
final class Scan extends FunctionKernel {
    private static final int SMALLEST_BLOCK = 32;
    private static final int MOST_TOTALS_IN_JAVA = 4096;

    private final IntToLongFunction values;
    private final LongBinaryOperator plus;
    private final long zero;
    private final int count;
    /** A power of two, so that no block ends beyond 2^31. */
    private final int blockSize;
    private final Cells sums;
    private final long[] totals;

    private Scan(Values source, Operator sum, Cells sums, int blockSize, long[] totals) {
        super(source.author);
        values = source.bits;
        count = source.count;
        plus = sum.function;
        zero = sum.identity;
        this.blockSize = blockSize;
        this.sums = sums;
        this.totals = totals;
    }

    @SuppressWarnings("try")
    static void run(Values source, Operator sum, Cells sums) {
        int blockSize = Math.max(SMALLEST_BLOCK, source.shareOfEach(Values.MOST_ITEMS));
        long[] totals = new long[(source.count - 1) / blockSize + 1];
        boolean inJava = totals.length <= MOST_TOTALS_IN_JAVA;
        try (Scope scope = OpenScope.between(sums.array, inJava ? null : totals)) {
            new Scan(source, sum, sums, blockSize, totals).execute(Range.create(totals.length, 1));
            if (inJava) {
                for (int block = 1; block < totals.length; block++) {
                    totals[block] = sum.function.applyAsLong(totals[block - 1], totals[block]);
                }
            } else {
                run(Values.of(totals, sum), sum, Cells.of(totals));
            }
            new Scan(Values.of(totals, sum), sum, sums, blockSize, totals)
                    .execute("addTotals", Range.create(Math.max(0, source.count - blockSize), 1));
        }
    }

    @Override
    public void run() {
        int before = getGlobalId() * blockSize - 1;
        int last = Math.min(before + blockSize, count - 1);
        long total = zero;
        for (int i = before; i < last; i++) {
            total = plus.applyAsLong(total, values.applyAsLong(i + 1));
            sums.setter.set(i + 1, total);
        }
        totals[getGlobalId()] = total;
    }

    void addTotals() {
        int i = getGlobalId() + blockSize;
        long earlier = totals[getGlobalId() / blockSize];
        sums.setter.set(i, plus.applyAsLong(earlier, sums.getter.applyAsLong(i)));
    }
}
