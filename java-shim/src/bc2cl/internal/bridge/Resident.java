package bc2cl.internal.bridge;

import java.util.Arrays;
import java.util.BitSet;

/** One buffer that stays on a device: an array, or several rows end to end. */
final class Resident {
    final long id;
    final String name;
    final Object[] rows;
    /** The host's side of the buffer: the array itself if there is just one. */
    final Object buffer;
    final int count;
    /** Rows whose host contents the next launch sends. */
    final BitSet marked = new BitSet();
    /** Rows that a kernel may have written since they were last fetched or sent. */
    final BitSet ahead = new BitSet();
    /** Whether a kernel may have written the device's buffer since it was last copied. */
    boolean stale;
    private final int[] offsets;

    Resident(long id, Parameter parameter, Placement placement) {
        this.id = id;
        name = parameter.name;
        rows = Arrays.copyOf(placement.objects(parameter.node), placement.count(parameter.node));
        offsets = placement.offsets(parameter.node);
        count = placement.elementCount(parameter.node);
        buffer = rows.length == 1 ? rows[0] : parameter.stored.newArray(count);
        marked.set(0, rows.length);
    }

    boolean holdsExactly(Object[] arrays, int arrayCount) {
        boolean same = arrayCount == rows.length;
        for (int row = 0; same && row < arrayCount; row++) {
            same = arrays[row] == rows[row];
        }
        return same;
    }

    /** Rows with results that the program has neither fetched nor replaced. */
    BitSet unfetched() {
        BitSet chosen = (BitSet) ahead.clone();
        chosen.andNot(marked);
        return chosen;
    }

    /** Rows that the program has put, and of which the device has nothing newer. */
    BitSet unsent() {
        BitSet chosen = (BitSet) marked.clone();
        chosen.andNot(ahead);
        return chosen;
    }

    void gather(BitSet chosen) {
        copy(chosen, true);
    }

    void scatter(BitSet chosen) {
        copy(chosen, false);
    }

    private void copy(BitSet chosen, boolean gather) {
        if (rows.length == 1) {
            return;
        }
        Chunks.run(rows.length, count, (from, to) -> {
            for (int row = from; row < to; row++) {
                int length = offsets[row + 1] - offsets[row];
                if (chosen.get(row) && gather) {
                    System.arraycopy(rows[row], 0, buffer, offsets[row], length);
                } else if (chosen.get(row)) {
                    System.arraycopy(buffer, offsets[row], rows[row], 0, length);
                }
            }
            return true;
        });
    }
}
