package bc2cl.internal.calls;

import static bc2cl.internal.loops.Group.spread;

import bc2cl.internal.loops.Block;
import bc2cl.internal.loops.Group;
import bc2cl.internal.loops.LocalColumn;
import bc2cl.internal.loops.Operator;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Workspace;
import java.util.function.LongBinaryOperator;

/**
 * The group form of a {@link Scan}. A group scans its block in local memory, posts the total on a
 * {@link Board}, and makes its carry from what earlier groups have posted. So each value is read
 * once and each result written once. The last group of a batch posts the total of all so far.
 *
 * <p>OpenCL does not promise that earlier groups are running, and one may have thrown. A group that
 * waits in vain therefore stores its results without the carry, as the plain form does.
 */
final class ScanInGroups {
    private static final int LAST = Group.SIZE - 1;
    private static final int RUN = Scan.RUN;
    private static final int BLOCK = Scan.BLOCK;

    private final Scan scan;
    private final LongBinaryOperator operator;
    private final int blocks;
    /** Has a place for each block, and then one for each batch. */
    private final Board board;
    private final int[] lacksCarry;
    /** These two are not kept, so that the host sees them. */
    private final boolean[] anyLacksCarry = {false};
    private final long[] grandTotal = {0};
    private final GroupScan members;
    private final LocalColumn inRuns;
    private final LocalColumn beforeRuns;
    /** The total of the earlier batches, and then the carry. */
    private final LocalColumn carry;
    private final boolean[] hasGivenUp_$local$ = {false};

    ScanInGroups(Workspace work, Scan scan, Operator operator, int blocks) {
        ValueType type = scan.results.type;
        this.scan = scan;
        this.operator = operator.function;
        this.blocks = blocks;
        board = new Board(work, type, blocks + blocks / Group.SIZE + 1);
        lacksCarry = work.borrowInts(blocks);
        members = new GroupScan(type, operator);
        inRuns = LocalColumn.of(type, spread(BLOCK));
        beforeRuns = LocalColumn.of(type, Group.SIZE);
        carry = LocalColumn.of(type, 1);
    }

    boolean hasGivenUp() {
        return anyLacksCarry[0];
    }

    /** Unless a group has given up. */
    long total() {
        return grandTotal[0];
    }

    boolean lacksCarry(int block) {
        return lacksCarry[block] != 0;
    }

    void scanBlock(int number, int member) {
        Block block = new Block(number, BLOCK, scan.count);
        block.share(member, i -> inRuns.set(spread(i & BLOCK - 1), scan.values.applyAsLong(i)));
        if (member == 0) {
            hasGivenUp_$local$[0] = false;
        }
        Group.barrier();
        beforeRuns.set(member, members.before(member, scanRun(member, block.last - block.first)));
        long ownCarry = findCarry(number, member, members.total());
        block.share(member, i -> {
            int position = i & BLOCK - 1;
            long inBlock = operator.applyAsLong(beforeRuns.get(position / RUN),
                    inRuns.get(spread(position)));
            scan.results.set(i, operator.applyAsLong(ownCarry, inBlock));
        });
    }

    private long scanRun(int run, int lastPosition) {
        long total = scan.identity;
        for (int k = 0; k < RUN; k++) {
            int position = run * RUN + k;
            if (position <= lastPosition) {
                total = operator.applyAsLong(total, inRuns.get(spread(position)));
                inRuns.set(spread(position), total);
            }
        }
        return total;
    }

    /** Each member fetches the total of one earlier block, and the last that of the batches. */
    private long findCarry(int block, int member, long total) {
        int batch = block / Group.SIZE;
        int inBatch = block % Group.SIZE;
        if (member == inBatch) {
            board.post(block, total);
        }
        long fetched = scan.identity;
        if (member == LAST ? batch > 0 : member < inBatch) {
            fetched = fetch(member == LAST ? blocks + batch : batch * Group.SIZE + member);
        }
        if (member == LAST) {
            carry.set(0, fetched);
        }
        long before = members.before(member,
                member < inBatch ? fetched : member == inBatch ? total : scan.identity);
        if (member == inBatch) {
            boolean hasGivenUp = hasGivenUp_$local$[0];
            long ofBatches = carry.get(0);
            if (member == LAST && !hasGivenUp) {
                board.post(blocks + batch + 1, operator.applyAsLong(ofBatches, members.total()));
            }
            carry.set(0, hasGivenUp ? scan.identity : operator.applyAsLong(ofBatches, before));
            lacksCarry[block] = hasGivenUp ? 1 : 0;
            scan.totals[block] = total;
            if (block == blocks - 1) {
                grandTotal[0] = operator.applyAsLong(carry.get(0), total);
            }
        }
        Group.barrier();
        return carry.get(0);
    }

    private long fetch(int place) {
        return board.await(place, () -> {
            hasGivenUp_$local$[0] = true;
            anyLacksCarry[0] = true;
            return scan.identity;
        });
    }
}
