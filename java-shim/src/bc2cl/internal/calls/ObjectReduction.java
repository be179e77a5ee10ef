package bc2cl.internal.calls;

import bc2cl.internal.loops.Block;
import bc2cl.internal.loops.Values;
import bc2cl.internal.loops.Workspace;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntConsumer;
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
        Function<InnerLoops, IntConsumer> step = loops -> number -> results[number] =
                loops.combineObjects(new Block(number, share, count), values, operator);
        work.forEach(origin, results.length, step.apply(InnerLoops.SHARED),
            () -> step.apply(Values.ownCopy(InnerLoops.COPIES, origin, count)));
        return results.length == 1 ? results[0]
                : run(work, results.length, i -> results[i], operator, operator);
    }
}
