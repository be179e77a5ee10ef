package bc2cl.internal.calls;

import bc2cl.internal.loops.Column;
import bc2cl.internal.loops.Operator;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Values;
import bc2cl.internal.loops.Workspace;

/**
 * A stable sort in linear time: one {@link RadixPass} for each byte of the keys, from the lowest.
 * The rows move to and fro between their own arrays and scratch of the same size. A first look at
 * the keys spares the passes for bytes that never differ, and all passes for rows in order.
 */
final class RadixSort {
    private static final Operator OR = Operator.onIntegers(0, (a, b) -> a | b);
    /** Takes the place of the lowest bit, whose byte is then always sorted. */
    private static final long OUT_OF_ORDER = 1;

    private RadixSort() {
    }

    /** Sorts an array of the program's. */
    static void inPlace(Workspace work, Column keys) {
        int count = keys.length();
        work.keepOutput(keys, count);
        Rows rows = new Rows(keys, null);
        Rows sorted = run(work, rows, count);
        if (sorted != rows) {
            work.forEach(keys, count, row -> sorted.copy(row, rows, row));
        }
    }

    /** The rows of the indices up to the values' count, in the order of those integers. */
    static Rows indicesBy(Workspace work, Values ranks) {
        Rows rows = Rows.borrow(work, ranks.type, ranks.count);
        work.forEach(ranks.origin, ranks.count, i -> rows.set(i, ranks.bits.applyAsLong(i), i));
        return run(work, rows, ranks.count);
    }

    /** Returns the sorted rows, which may be the given ones. There is at least one. */
    static Rows run(Workspace work, Rows rows, int count) {
        if (count <= SmallSort.MOST_ROWS && !work.isOnGpu(rows.keys)) {
            SmallSort.run(work, rows, count);
            return rows;
        }
        long differing = Reduction.run(work, new Values(ValueType.LONG, count, row -> {
            long key = rows.key(row);
            boolean descends = key < rows.key(Math.max(0, row - 1));
            return (key ^ rows.key(0)) & ~OUT_OF_ORDER | (descends ? OUT_OF_ORDER : 0);
        }, rows.keys), OR);
        if ((differing & OUT_OF_ORDER) == 0) {
            return rows;
        }
        RadixPass pass = new RadixPass(work, rows, count);
        for (int shift = 0; shift < rows.keys.type.width(); shift += Byte.SIZE) {
            if ((byte) (differing >> shift) != 0) {
                pass.run(shift);
            }
        }
        return pass.from;
    }
}
