package bc2cl.internal.loops;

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

    private Scan(Values source, Operator operator, Column results) {
        values = source.bits;
        count = source.count;
        this.operator = operator.function;
        identity = operator.identity;
        this.results = results;
    }

    /** There is at least one value, and the workspace keeps the results. */
    static void run(Workspace work, Values source, Operator operator, Column results) {
        Scan scan = new Scan(source, operator, results);
        int blocks = Block.count(source.count, BLOCK);
        ScanInGroups groups = work.isOnGpu(source.origin)
                ? new ScanInGroups(work, scan, operator, blocks) : null;
        scan.totals = work.borrowLongs(blocks);
        if (groups == null || !work.tryInGroups(source.origin, blocks, groups::scanBlock)) {
            work.forEach(source.origin, blocks, scan::scanBlock);
            scan.applyCarries(work, operator.origin, blocks, block -> true);
        } else if (groups.hasGivenUp()) {
            scan.applyCarries(work, operator.origin, blocks, groups::lacksCarry);
        }
    }

    private void scanBlock(int number) {
        Block block = new Block(number, BLOCK, count);
        Cascade runs = new Cascade(operator, identity);
        for (int start = block.first - 1; start < block.last; start += RUN) {
            long before = runs.total();
            long inRun = identity;
            for (int i = start; i < Math.min(start + RUN, block.last); i++) {
                inRun = operator.applyAsLong(inRun, values.applyAsLong(i + 1));
                results.set(i + 1, operator.applyAsLong(before, inRun));
            }
            runs.add(inRun);
        }
        totals[number] = runs.total();
    }

    /** The first block needs none, so the range starts with the second. */
    private void applyCarries(Workspace work, Object origin, int blocks, IntPredicate lacksCarry) {
        if (blocks == 1) {
            return;
        }
        work.forEach(origin, 1, only -> findCarries(blocks, lacksCarry));
        work.forEach(origin, count - BLOCK, x -> {
            int i = x + BLOCK;
            results.set(i, operator.applyAsLong(totals[i / BLOCK], results.get(i)));
        });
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
