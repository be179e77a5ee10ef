package bc2cl.internal.loops;

import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;

/**
 * One of the equal runs into which the indices up to a count are cut; the last may be shorter.
 * Sizes are powers of two, so no block ends beyond 2^31. The counter of a loop over a block stays
 * one step behind the index, and so cannot wrap.
 */
public final class Block {
    public final int first;
    public final int last;

    public Block(int number, int size, int count) {
        first = number * size;
        last = Math.min(first + (size - 1), count - 1);
    }

    /** How many blocks cover a positive count. */
    public static int count(int count, int size) {
        return (count - 1) / size + 1;
    }

    /** The least size with which so many blocks cover a positive count, or else 2^30. */
    public static int sizeFor(int count, int blocks) {
        return Math.max(1, 2 * Integer.highestOneBit(Math.min((count - 1) / blocks, 1 << 29)));
    }

    /** An index that is known to be below the count, in a form that shows it to the survey. */
    public static int clamp(int index, int count) {
        return Math.max(0, Math.min(index, count - 1));
    }

    /** Gives the code a member's share of the indices. Neighbouring members get neighbours. */
    public void share(int member, IntConsumer code) {
        for (int i = first + member - Group.SIZE; i <= last - Group.SIZE; i += Group.SIZE) {
            code.accept(i + Group.SIZE);
        }
    }

    /** Combines in order the values at an offset into the block, and at each step from there. */
    public long fold(int offset, int step, long initial, LongBinaryOperator operator,
            IntToLongFunction values) {
        int end = last - step + 1;
        long result = initial;
        for (int i = first + offset - step; i < end; i += step) {
            result = operator.applyAsLong(result, values.applyAsLong(i + step));
        }
        return result;
    }
}
