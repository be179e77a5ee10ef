package bc2cl.internal.calls;

import bc2cl.internal.loops.Group;
import bc2cl.internal.loops.LocalColumn;
import bc2cl.internal.loops.Operator;
import bc2cl.internal.loops.ValueType;
import java.util.function.LongBinaryOperator;

/**
 * A scan of one value from each member of a group. The values lie in a square, whose rows are
 * scanned by one member each. Their totals make one more row, and its total ends that row.
 */
final class GroupScan {
    static final int ROW = 16;
    /** Odd, so that the members who scan use different banks. */
    private static final int STRIDE = ROW + 1;
    private static final int TOTALS = ROW * STRIDE;

    private final LongBinaryOperator operator;
    private final long identity;
    private final LocalColumn cells;

    GroupScan(ValueType type, Operator operator) {
        this.operator = operator.function;
        identity = operator.identity;
        cells = LocalColumn.of(type, TOTALS + STRIDE);
    }

    /** The values of the members before this one, combined. All call it, and pass barriers. */
    long before(int member, long value) {
        int row = member / ROW;
        int own = row * STRIDE + member % ROW;
        cells.set(own, value);
        Group.barrier();
        if (member < ROW) {
            scanRow(member);
        }
        Group.barrier();
        if (member == 0) {
            scanRow(ROW);
        }
        Group.barrier();
        return operator.applyAsLong(cells.get(TOTALS + row), cells.get(own));
    }

    /** Of all the values of the last scan. */
    long total() {
        return cells.get(TOTALS + ROW);
    }

    private void scanRow(int row) {
        long total = identity;
        for (int column = 0; column < ROW; column++) {
            long value = cells.get(row * STRIDE + column);
            cells.set(row * STRIDE + column, total);
            total = operator.applyAsLong(total, value);
        }
        cells.set(TOTALS + row, total);
    }
}
