package bc2cl.internal.calls;

import bc2cl.internal.loops.Block;
import bc2cl.internal.loops.Column;
import bc2cl.internal.pool.PrivateCopies;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;

/**
 * The loops that call a function for each index of a block. In Java each hot function gets a copy,
 * and a device runs the shared code.
 */
public interface InnerLoops {
    InnerLoops SHARED = new Code();
    PrivateCopies<InnerLoops> COPIES = new PrivateCopies<>(SHARED);

    /** As {@link Block#fold} does for the whole block. */
    long inOrder(Block block, long initial, LongBinaryOperator operator, IntToLongFunction values);

    /** Combines each value from the first index up to the end into a result of its own. */
    void across(int first, int end, long[] results, int position, LongBinaryOperator operator,
            IntToLongFunction values);

    /** Combines neighbours round after round, so that no step waits for the one before. */
    long asTree(long[] results, LongBinaryOperator operator);

    /** Combines the objects of a block in order. */
    <T> T combineObjects(Block block, IntFunction<? extends T> values, BinaryOperator<T> operator);

    /**
     * Scans the values after one index up to another, and puts the carry before each result.
     * Returns their total, without the carry.
     */
    long scan(int before, int last, long carry, long identity, LongBinaryOperator operator,
            IntToLongFunction values, Column results);

    /** Puts the carry before each result from the first index up to the end. */
    void prepend(long carry, int first, int end, LongBinaryOperator operator, Column results);

    /** Returns the first index with the block's greatest rank, and stores that at the position. */
    int findGreatest(Block block, IntToLongFunction ranks, long[] greatest, int position);

    /** Combines each value into the bin that is its key's distance from the first. */
    void tally(Block block, IntToLongFunction keys, IntToLongFunction values,
            LongBinaryOperator operator, Column bins, int firstBin, int keyCount);

    /** Gives the sink each value, with the bin that is its key's distance from the first. */
    void spread(Block block, IntToLongFunction keys, IntToLongFunction values, Sink sink,
            int firstBin, int keyCount);

    /** A bit for each index of a block of up to 32, which is set if it passes. */
    int test(Block block, IntPredicate test);

    /** The one implementation. */
    final class Code implements InnerLoops {
        @Override
        public long inOrder(Block block, long initial, LongBinaryOperator operator,
                IntToLongFunction values) {
            long result = initial;
            for (int i = block.first; i <= block.last; i++) {
                result = operator.applyAsLong(result, values.applyAsLong(i));
            }
            return result;
        }

        @Override
        public void across(int first, int end, long[] results, int position,
                LongBinaryOperator operator, IntToLongFunction values) {
            int offset = position - first;
            for (int i = first; i < end; i++) {
                results[i + offset] =
                        operator.applyAsLong(results[i + offset], values.applyAsLong(i));
            }
        }

        @Override
        public long asTree(long[] results, LongBinaryOperator operator) {
            for (int left = results.length; left > 1; left = (left + 1) / 2) {
                for (int i = 0; i < left / 2; i++) {
                    results[i] = operator.applyAsLong(results[2 * i], results[2 * i + 1]);
                }
                results[left / 2] = results[left - 1];
            }
            return results[0];
        }

        @Override
        public <T> T combineObjects(Block block, IntFunction<? extends T> values,
                BinaryOperator<T> operator) {
            T result = values.apply(block.first);
            for (int i = block.first; i < block.last; i++) {
                result = operator.apply(result, values.apply(i + 1));
            }
            return result;
        }

        @Override
        public long scan(int before, int last, long carry, long identity,
                LongBinaryOperator operator, IntToLongFunction values, Column results) {
            long total = identity;
            for (int i = before; i < last; i++) {
                total = operator.applyAsLong(total, values.applyAsLong(i + 1));
                results.set(i + 1, operator.applyAsLong(carry, total));
            }
            return total;
        }

        @Override
        public void prepend(long carry, int first, int end, LongBinaryOperator operator,
                Column results) {
            for (int i = first; i < end; i++) {
                results.set(i, operator.applyAsLong(carry, results.get(i)));
            }
        }

        @Override
        public int findGreatest(Block block, IntToLongFunction ranks, long[] greatest,
                int position) {
            int index = block.first;
            long best = ranks.applyAsLong(index);
            for (int i = block.first; i < block.last; i++) {
                long rank = ranks.applyAsLong(i + 1);
                if (rank > best) {
                    best = rank;
                    index = i + 1;
                }
            }
            greatest[position] = best;
            return index;
        }

        @Override
        public void tally(Block block, IntToLongFunction keys, IntToLongFunction values,
                LongBinaryOperator operator, Column bins, int firstBin, int keyCount) {
            for (int i = block.first - 1; i < block.last; i++) {
                int bin = firstBin + Block.clamp((int) keys.applyAsLong(i + 1), keyCount);
                bins.set(bin, operator.applyAsLong(bins.get(bin), values.applyAsLong(i + 1)));
            }
        }

        @Override
        public void spread(Block block, IntToLongFunction keys, IntToLongFunction values, Sink sink,
                int firstBin, int keyCount) {
            for (int i = block.first - 1; i < block.last; i++) {
                sink.accept(firstBin + Block.clamp((int) keys.applyAsLong(i + 1), keyCount),
                        values.applyAsLong(i + 1));
            }
        }

        @Override
        public int test(Block block, IntPredicate test) {
            int bits = 0;
            for (int i = block.first - 1; i < block.last; i++) {
                bits |= (test.test(i + 1) ? 1 : 0) << i + 1;
            }
            return bits;
        }
    }
}
