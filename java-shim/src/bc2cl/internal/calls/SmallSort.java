package bc2cl.internal.calls;

import bc2cl.internal.loops.Workspace;

/** A whole {@link RadixSort} in one work-item. A CPU sorts few rows sooner than it launches. */
final class SmallSort {
    static final int MOST_ROWS = 2048;

    private SmallSort() {
    }

    /** The number of passes is even, so the rows end in their own arrays. */
    static void run(Workspace work, Rows rows, int count) {
        Rows spare = rows.borrowLike(work, count);
        int width = rows.keys.type.width();
        work.forEach(rows.keys, 1, only -> {
            for (int shift = 0; shift < width; shift += 2 * Byte.SIZE) {
                pass(rows, spare, count, shift);
                pass(spare, rows, count, shift + Byte.SIZE);
            }
        });
    }

    private static void pass(Rows from, Rows to, int count, int shift) {
        int[] ends = new int[RadixPass.DIGITS];
        for (int row = 0; row < count; row++) {
            ends[from.digit(row, shift)]++;
        }
        for (int digit = 1; digit < RadixPass.DIGITS; digit++) {
            ends[digit] += ends[digit - 1];
        }
        for (int row = count - 1; row >= 0; row--) {
            from.copy(row, to, --ends[from.digit(row, shift)]);
        }
    }
}
