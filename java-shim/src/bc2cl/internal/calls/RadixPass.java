package bc2cl.internal.calls;

import bc2cl.internal.loops.Block;
import bc2cl.internal.loops.Column;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Values;
import bc2cl.internal.loops.Workspace;

/**
 * Sorts rows stably by one byte of their keys, the <i>digit</i>. Each block counts its digits. A
 * scan of the counts, by digit and then by block, tells each block where its rows with each digit
 * go. Then the blocks move their rows there.
 */
final class RadixPass {
    static final int DIGITS = 1 << Byte.SIZE;
    /** On a CPU a long block fills whole lines of the cache, and this many keep the cores busy. */
    private static final int BLOCKS_ON_CPU = 128;

    final int count;
    final int blocks;
    /** Has the rows between passes. */
    Rows from;
    private Rows to;
    /** By digit and block: how many rows there are, and after the scan where they end. */
    private int[] ends;
    private int shift;
    private final Workspace work;
    private final Object origin;
    private final int blockSize;
    /** Null unless on a GPU. */
    private final RadixInGroups groups;

    RadixPass(Workspace work, Rows rows, int count) {
        this.work = work;
        this.count = count;
        from = rows;
        origin = rows.keys;
        groups = work.isOnGpu(origin) ? new RadixInGroups(this) : null;
        blockSize = Math.max(RadixInGroups.BLOCK,
                groups != null ? 0 : Block.sizeFor(count, BLOCKS_ON_CPU));
        blocks = Block.count(count, blockSize);
    }

    void run(int digitShift) {
        shift = digitShift;
        ends = ends != null ? ends : work.borrowInts(DIGITS * blocks);
        if (groups == null || !work.tryInGroups(origin, blocks, groups::countDigits)) {
            work.forEach(origin, blocks, this::countDigits);
        }
        Column counts = Column.of(ends);
        Scan.run(work, new Values(ValueType.INT, DIGITS * blocks, counts::get, this),
                ValueType.INT.sum, counts);
        to = to != null ? to : from.borrowLike(work, count);
        if (groups == null || !work.tryInGroups(origin, blocks, groups::moveRows)) {
            work.forEach(origin, blocks, this::moveRows);
        }
        Rows emptied = from;
        from = to;
        to = emptied;
    }

    int digitOf(int row) {
        return from.digit(row, shift);
    }

    void setCount(int digit, int block, int rows) {
        ends[digit * blocks + block] = rows;
    }

    int startOf(int digit, int block) {
        int before = digit * blocks + block - 1;
        return before >= 0 ? ends[before] : 0;
    }

    int endOf(int digit, int block) {
        return ends[digit * blocks + block];
    }

    void move(int row, int place) {
        from.copy(row, to, Block.clamp(place, count));
    }

    private void countDigits(int number) {
        int[] counts = new int[DIGITS];
        Block block = new Block(number, blockSize, count);
        for (int i = block.first - 1; i < block.last; i++) {
            counts[digitOf(i + 1)]++;
        }
        for (int digit = 0; digit < DIGITS; digit++) {
            setCount(digit, number, counts[digit]);
        }
    }

    private void moveRows(int number) {
        int[] next = new int[DIGITS];
        for (int digit = 0; digit < DIGITS; digit++) {
            next[digit] = startOf(digit, number);
        }
        Block block = new Block(number, blockSize, count);
        for (int i = block.first - 1; i < block.last; i++) {
            move(i + 1, next[digitOf(i + 1)]++);
        }
    }
}
