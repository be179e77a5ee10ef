package bc2cl.internal.calls;

import bc2cl.internal.loops.Block;
import bc2cl.internal.loops.Workspace;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;

/**
 * A reduction of the program's own objects, in order. Within a work-item an immutable object is
 * just its fields. The results of a level become objects on the host, so there are few of them.
 */
final class ObjectReduction {
    private static final int MOST_ITEMS = 1 << 14;
    private static final int LEAST_SHARE = 128;

    private ObjectReduction() {
    }

    /** There is at least one value. */
    @SuppressWarnings("unchecked")
    static <T> T run(Workspace work, int count, IntFunction<? extends T> values, Object origin,
            BinaryOperator<T> operator) {
        int share = Math.max(LEAST_SHARE, Block.sizeFor(count, MOST_ITEMS));
        T[] results = (T[]) new Object[Block.count(count, share)];
        work.forEach(origin, results.length, number -> {
            Block block = new Block(number, share, count);
            T result = values.apply(block.first);
            for (int i = block.first; i < block.last; i++) {
                result = operator.apply(result, values.apply(i + 1));
            }
            results[number] = result;
        });
        return results.length == 1 ? results[0]
                : run(work, results.length, i -> results[i], operator, operator);
    }
}
