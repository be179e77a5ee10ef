package bc2cl.internal.calls;

import bc2cl.internal.loops.Group;
import java.util.function.LongBinaryOperator;

/**
 * Combines up to {@link Group#SIZE} values one after another, with the brackets that
 * {@link GroupScan} gives them: in rows, and then the rows.
 */
final class Cascade {
    private final LongBinaryOperator operator;
    private final long identity;
    private long ofRows;
    private long inRow;
    private int count;

    Cascade(LongBinaryOperator operator, long identity) {
        this.operator = operator;
        this.identity = identity;
        ofRows = identity;
        inRow = identity;
    }

    /** Of the values that have been added. */
    long total() {
        return operator.applyAsLong(ofRows, inRow);
    }

    void add(long value) {
        inRow = operator.applyAsLong(inRow, value);
        if (++count % GroupScan.ROW == 0) {
            ofRows = total();
            inRow = identity;
        }
    }
}
