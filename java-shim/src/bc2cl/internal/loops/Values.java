package bc2cl.internal.loops;

import bc2cl.Scope;
import java.lang.reflect.Array;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntToLongFunction;

/**
 * The values of a function for the indices up to a count. They are handled as bits in a long, so
 * that one kernel serves every type; on a device the conversions cost next to nothing.
 *
 * <p>The order in which values are combined follows from the count alone. The constants here and in
 * the kernels therefore decide how floating-point sums round.
 */
public final class Values {
    /** A level has enough work-items to fill any device, and beyond that long shares. */
    private static final int FEWEST_ITEMS = 1 << 15;
    static final int MOST_ITEMS = 1 << 18;
    private static final int GOOD_SHARE = 64;
    private static final int MOST_RESULTS_IN_JAVA = MOST_ITEMS / GOOD_SHARE;

    /** Clearing a new array would take a good part of a GPU's time for the whole reduction. */
    private static final AtomicReference<long[]> SPARE = new AtomicReference<>();

    final int count;
    final IntToLongFunction bits;
    final Object author;

    /** The function calls {@code author}, which is a program's. */
    public Values(int count, IntToLongFunction bits, Object author) {
        this.count = count;
        this.bits = bits;
        this.author = author;
    }

    static Values of(long[] results, Operator operator) {
        return new Values(results.length, i -> results[i], operator.author);
    }

    /** Of no values it is 0, whose bits are the same in every type. */
    public long sum(Operator sum) {
        return count == 0 ? 0 : reduce(sum);
    }

    public long extreme(Operator choice) {
        if (count == 0) {
            throw new NoSuchElementException("There are no values, so none is least or greatest");
        }
        return reduce(choice);
    }

    @SuppressWarnings("try")
    public long reduce(Operator operator) {
        if (count == 0) {
            return operator.identity;
        }
        int items = Math.max(FEWEST_ITEMS, Math.min(count / GOOD_SHARE, MOST_ITEMS));
        int share = shareOfEach(items);
        int resultCount = Fold.resultCount(count, operator, share);
        if (resultCount <= MOST_RESULTS_IN_JAVA) {
            return finish(fold(operator, share), operator);
        }
        long[] spare = SPARE.getAndSet(null);
        long[] first = spare != null && spare.length == resultCount ? spare : new long[resultCount];
        long[] second;
        try (Scope scope = OpenScope.between(null, first)) {
            second = of(fold(operator, share, first), operator).fold(operator, GOOD_SHARE);
        }
        SPARE.set(first);
        return finish(second, operator);
    }

    public void prefixSum(Operator sum, Cells sums) {
        if (Array.getLength(sums.array) < count) {
            throw new IllegalArgumentException("An array of " + Array.getLength(sums.array)
                    + " elements cannot take " + count + " sums");
        }
        if (count > 0) {
            Scan.run(this, sum, sums);
        }
    }

    /** The least power of two with which so many work-items cover the values. */
    int shareOfEach(int items) {
        return Math.max(1, 2 * Integer.highestOneBit((count - 1) / items));
    }

    private long[] fold(Operator operator, int share) {
        return fold(operator, share, new long[Fold.resultCount(count, operator, share)]);
    }

    private long[] fold(Operator operator, int share, long[] results) {
        new Fold(this, operator, share, results).launch();
        return results;
    }

    /** A program's operator never runs outside a kernel, since it may use what a scope keeps. */
    private static long finish(long[] results, Operator operator) {
        if (results.length > 1 && !operator.isBuiltIn) {
            return finish(of(results, operator).fold(operator, GOOD_SHARE), operator);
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
