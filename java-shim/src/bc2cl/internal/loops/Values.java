package bc2cl.internal.loops;

import java.lang.reflect.Array;
import java.util.NoSuchElementException;
import java.util.function.IntToLongFunction;

/**
 * The values of a function for the indices up to a count. They are handled as bits in a long, so
 * that one kernel serves every type; on a device the conversions cost next to nothing.
 *
 * <p>The order in which values are combined follows from the count alone. The constants of this
 * package therefore decide how floating-point sums round.
 */
public final class Values {
    /** Enough work-items to fill any device. */
    static final int MAX_ITEMS = 1 << 18;

    final Caller caller;
    final int count;
    final IntToLongFunction bits;
    final Object origin;

    /** The bits are computed by {@code origin}, the program's function, which messages name. */
    public Values(Caller caller, int count, IntToLongFunction bits, Object origin) {
        this.caller = caller;
        this.count = count;
        this.bits = bits;
        this.origin = origin;
    }

    /** The results of one level, as the values of the next. */
    Values nextLevel(long[] results, Operator operator) {
        return new Values(caller, results.length, i -> results[i], operator.origin);
    }

    public long extreme(Operator choice) {
        if (count == 0) {
            throw new NoSuchElementException("There are no values, so none is least or greatest");
        }
        return reduce(choice);
    }

    public long reduce(Operator operator) {
        return count == 0 ? operator.identity : new Reduction(this, operator).run();
    }

    public void prefixSum(Operator sum, ArrayBits sums) {
        if (Array.getLength(sums.array) < count) {
            throw new IllegalArgumentException("An array of " + Array.getLength(sums.array)
                    + " elements cannot take " + count + " sums");
        }
        if (count > 0) {
            Scan.run(this, sum, sums);
        }
    }

    /** How many values each work-item takes, as the least power of two that covers them all. */
    int shareOfEach(int items) {
        return Math.max(1, 2 * Integer.highestOneBit((count - 1) / items));
    }
}
