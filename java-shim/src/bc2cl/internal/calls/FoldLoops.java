package bc2cl.internal.calls;

import bc2cl.internal.loops.Block;
import bc2cl.internal.pool.PrivateCopies;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;

/** The inner loops of a reduction in Java, of which each hot function gets a copy. */
public interface FoldLoops {
    PrivateCopies<FoldLoops> COPIES = new PrivateCopies<>(new Code());

    /** As {@link Block#fold} does for the whole block. */
    long inOrder(Block block, long initial, LongBinaryOperator operator, IntToLongFunction values);

    /** Combines each value from the first index up to the end into a result of its own. */
    void across(int first, int end, long[] results, int position, LongBinaryOperator operator,
            IntToLongFunction values);

    /** Combines neighbours round after round, so that no step waits for the one before. */
    long asTree(long[] results, LongBinaryOperator operator);

    /** The one implementation. */
    final class Code implements FoldLoops {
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
    }
}
