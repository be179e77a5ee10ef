package bc2cl.internal.calls;

import bc2cl.internal.loops.Block;
import bc2cl.internal.loops.Column;
import bc2cl.internal.loops.Group;
import bc2cl.internal.loops.Operator;
import bc2cl.internal.loops.Values;
import bc2cl.internal.loops.Workspace;
import bc2cl.internal.pool.PoolBody.Worker;
import bc2cl.internal.pool.WorkItem;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;

/**
 * A scan: each result combines the values up to its index. Both forms bracket a result alike, as
 *
 * <pre>
 * (batches before + blocks before in the batch) + (runs before in the block + values in the run)
 * </pre>
 *
 * <p>A block has {@link Group#SIZE} runs, and a batch as many blocks. The first bracket is the
 * block's <i>carry</i>. The plain form stores the second bracket, works out the carries from the
 * blocks' totals, and applies them in another pass. {@link ScanInGroups} usually needs one pass.
 */
final class Scan {
    static final int RUN = 16;
    static final int BLOCK = RUN * Group.SIZE;

    final IntToLongFunction values;
    final int count;
    final LongBinaryOperator operator;
    final long identity;
    final Column results;
    /** Of each block; later its carry. */
    long[] totals;
    /** Null unless that form did all the work. */
    private ScanInGroups finished;
    private final Values source;
    private final boolean isExactInAnyOrder;

    private Scan(Values source, Operator operator, Column results) {
        this.source = source;
        isExactInAnyOrder = operator.freedom == Operator.Freedom.ANY_ORDER;
        values = source.bits;
        count = source.count;
        this.operator = operator.function;
        identity = operator.identity;
        this.results = results;
    }

    /** There is at least one value, and the workspace keeps the results. */
    static Scan run(Workspace work, Values source, Operator operator, Column results) {
        Scan scan = new Scan(source, operator, results);
        int blocks = Block.count(source.count, BLOCK);
        ScanInGroups groups = work.isOnGpu(source.origin)
                ? new ScanInGroups(work, scan, operator, blocks) : null;
        scan.totals = work.borrowLongs(blocks);
        if (groups == null || !work.tryInGroups(source.origin, blocks, groups::scanBlock)) {
            // A range of width 1 has no lanes, which would gather and scatter every value.
            work.forEach(source.origin, 1, blocks,
                (only, block) -> scan.scanBlock(block, InnerLoops.SHARED, scan.values),
                scan::blocksInJava);
            scan.finish(work, operator.origin, blocks, block -> true);
        } else if (groups.hasGivenUp()) {
            scan.finish(work, operator.origin, blocks, groups::lacksCarry);
        } else {
            scan.finished = groups;
        }
        return scan;
    }

    /** Of all the values, if they are integers. It may take one more step to fetch. */
    long total(Workspace work) {
        if (finished != null) {
            return finished.total();
        }
        long[] last = {0};
        work.forEach(results, 1, only -> last[only] = results.get(count - 1));
        return last[0];
    }

    private Worker blocksInJava(WorkItem item) {
        InnerLoops loops = source.ownCopy(InnerLoops.COPIES);
        IntToLongFunction bits = source.bitsInJava();
        if (!isExactInAnyOrder) {
            return (from, to) -> scanBlock(item.globalId(1), loops, bits);
        }
        return (from, to) -> {
            Block block = new Block(item.globalId(1), BLOCK, count);
            totals[item.globalId(1)] = scanRun(block.first - 1, block.last, identity, loops, bits);
        };
    }

    /** A compiler can unroll a whole run. */
    private void scanBlock(int number, InnerLoops loops, IntToLongFunction bits) {
        Block block = new Block(number, BLOCK, count);
        Cascade runs = new Cascade(operator, identity);
        int before = block.first - 1;
        for (; before <= block.last - RUN; before += RUN) {
            runs.add(scanRun(before, before + RUN, runs.total(), loops, bits));
        }
        runs.add(scanRun(before, block.last, runs.total(), loops, bits));
        totals[number] = runs.total();
    }

    private long scanRun(int before, int last, long carry, InnerLoops loops,
            IntToLongFunction bits) {
        return loops.scan(before, last, carry, identity, operator, bits, results);
    }

    /** The first block needs no carry. */
    private void finish(Workspace work, Object origin, int blocks, IntPredicate lacksCarry) {
        if (blocks == 1) {
            return;
        }
        work.forEach(origin, 1, only -> findCarries(blocks, lacksCarry));
        applyCarries(work, origin, 1, blocks - 1, BLOCK);
        applyCarries(work, origin, blocks - 1, blocks, count - (blocks - 1) * BLOCK);
    }

    /** To some blocks of one length. Lanes are much faster with no test for the end. */
    private void applyCarries(Workspace work, Object origin, int from, int to, int length) {
        work.forEach(origin, length, to - from, (x, y) -> {
            int i = (from + y) * BLOCK + x;
            results.set(i, operator.applyAsLong(totals[from + y], results.get(i)));
        }, item -> carriesInJava(item, from));
    }

    private Worker carriesInJava(WorkItem item, int firstBlock) {
        InnerLoops loops = source.ownCopy(InnerLoops.COPIES);
        return (from, to) -> {
            int block = firstBlock + item.globalId(1);
            loops.prepend(totals[block], block * BLOCK + from, block * BLOCK + to, operator,
                    results);
        };
    }

    private void findCarries(int blocks, IntPredicate lacksCarry) {
        long ofBatches = identity;
        for (int first = 0; first < blocks; first += Group.SIZE) {
            Cascade batch = new Cascade(operator, identity);
            for (int block = first; block < Math.min(first + Group.SIZE, blocks); block++) {
                long carry = operator.applyAsLong(ofBatches, batch.total());
                batch.add(totals[block]);
                totals[block] = lacksCarry.test(block) ? carry : identity;
            }
            ofBatches = operator.applyAsLong(ofBatches, batch.total());
        }
    }
}
