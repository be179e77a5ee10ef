package bc2cl.internal.calls;

import bc2cl.internal.builtins.Atomics;
import bc2cl.internal.loops.Block;
import bc2cl.internal.loops.Column;
import bc2cl.internal.loops.Operator;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Values;
import bc2cl.internal.loops.Workspace;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;

/**
 * The sum or the maximum of the integers that have each key. Those are the same in any order, so
 * each device may do as suits it. There are a few copies of the totals, which a last step combines.
 * On a CPU each block has a copy to itself. On a GPU the updates are atomic, and the copies keep
 * neighbours from waiting for each other where keys are few.
 */
final class Tally {
    /** As many as the translator gathers in a GPU's local memory. */
    private static final int MOST_BINS_IN_COPIES = 2048;
    private static final int MOST_COPIES_ON_GPU = 32;
    private static final int MOST_COPIES_ON_CPU = 4 * Runtime.getRuntime().availableProcessors();
    private static final int SMALLEST_BLOCK = 1 << 12;
    /** Keeps two cores' copies out of one line of the cache. */
    private static final int GAP = 32;

    final Column bins;
    private final Workspace work;
    private final int keyCount;
    private final Operator operator;
    private final LongBinaryOperator combine;
    private final boolean isAtomic;
    private final int blockSize;
    private final int copies;
    private final int stride;

    /**
     * Makes empty totals for as many values as the model has, from the same origin. The operator is
     * the type's sum or maximum.
     */
    Tally(Workspace work, Values model, int keyCount, ValueType type, Operator operator) {
        this(work, model, keyCount, type, operator, work.isOnGpu(model.origin));
    }

    Tally(Workspace work, Values model, int keyCount, ValueType type, Operator operator,
            boolean isAtomic) {
        this.work = work;
        this.keyCount = keyCount;
        this.operator = operator;
        combine = operator.function;
        this.isAtomic = isAtomic;
        int count = Math.max(1, model.count);
        blockSize = Block.sizeFor(count,
                within(count / Math.max(SMALLEST_BLOCK, keyCount), MOST_COPIES_ON_CPU));
        copies = !isAtomic ? Block.count(count, blockSize) : Integer.highestOneBit(
                within(MOST_BINS_IN_COPIES / Math.max(1, keyCount), MOST_COPIES_ON_GPU));
        stride = keyCount + (!isAtomic && copies > 1 ? GAP : 0);
        bins = work.borrowFilled(type, Math.multiplyExact(copies, stride), operator.identity);
    }

    /** Takes all the values, in one step. The keys are in range. */
    Tally add(Values values, Values keys) {
        if (isAtomic) {
            Sink update = atomicUpdate();
            work.forEach(values.origin, values.count, i -> update.accept(
                    (i & copies - 1) * stride
                            + Block.clamp((int) keys.bits.applyAsLong(i), keyCount),
                    values.bits.applyAsLong(i)));
        } else {
            work.forEach(values.origin, copies,
                blocks(InnerLoops.SHARED, values.count, keys.bits, values.bits),
                () -> blocks(values.ownCopy(InnerLoops.COPIES), values.count, keys.bitsInJava(),
                        values.bitsInJava()));
        }
        return this;
    }

    /**
     * Takes all the values in one step, if the tally is not atomic. The keys are below the length
     * of a row. The sink gets the key's bin in the first row, and adds to any rows itself.
     */
    void spread(Values values, Values keys, int rowLength, Sink sink) {
        work.forEach(values.origin, copies,
            spreaders(InnerLoops.SHARED, values.count, keys.bits, values.bits, rowLength, sink),
            () -> spreaders(values.ownCopy(InnerLoops.COPIES), values.count, keys.bitsInJava(),
                    values.bitsInJava(), rowLength, sink));
    }

    /** Gives the sink each key's total, in one step, and leaves the totals empty. */
    void drain(Sink sink) {
        long identity = operator.identity;
        work.forEach(bins, keyCount, key -> {
            long total = identity;
            for (int copy = 0; copy < copies; copy++) {
                total = combine.applyAsLong(total, bins.get(copy * stride + key));
                bins.set(copy * stride + key, identity);
            }
            sink.accept(key, total);
        });
    }

    private IntConsumer blocks(InnerLoops loops, int count, IntToLongFunction keys,
            IntToLongFunction values) {
        return copy -> loops.tally(new Block(copy, blockSize, count), keys, values, combine, bins,
                copy * stride, keyCount);
    }

    private IntConsumer spreaders(InnerLoops loops, int count, IntToLongFunction keys,
            IntToLongFunction values, int rowLength, Sink sink) {
        return copy -> loops.spread(new Block(copy, blockSize, count), keys, values, sink,
                copy * stride, rowLength);
    }

    private Sink atomicUpdate() {
        boolean isSum = operator == bins.type.sum;
        if (bins.type == ValueType.INT) {
            int[] ints = (int[]) bins.array;
            return isSum ? (bin, number) -> Atomics.add(ints, bin, (int) number)
                    : (bin, number) -> Atomics.max(ints, bin, (int) number);
        }
        long[] longs = (long[]) bins.array;
        return isSum ? (bin, number) -> Atomics.add(longs, bin, number)
                : (bin, number) -> Atomics.max(longs, bin, number);
    }

    private static int within(int number, int most) {
        return Math.max(1, Math.min(number, most));
    }
}
