package bc2cl.internal.calls;

import bc2cl.internal.loops.Column;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Workspace;

/** What a sort moves: keys, each perhaps with the index that it came from. */
final class Rows {
    final Column keys;
    /** Null if there are none. */
    final int[] indices;
    private final long signBit;

    Rows(Column keys, int[] indices) {
        this.keys = keys;
        this.indices = indices;
        signBit = 1L << keys.type.width() - 1;
    }

    /** Scratch for rows with indices, for the very next step to fill. */
    static Rows borrow(Workspace work, ValueType type, int count) {
        return new Rows(work.borrow(type, count), work.borrowInts(count));
    }

    Rows borrowLike(Workspace work, int count) {
        return indices != null ? borrow(work, keys.type, count)
                : new Rows(work.borrow(keys.type, count), null);
    }

    long key(int row) {
        return keys.type.key(keys.get(row));
    }

    /** The byte of the key at a shift, as an unsigned number in the same order. */
    int digit(int row, int shift) {
        return (int) ((key(row) ^ signBit) >> shift) & 0xff;
    }

    void set(int row, long bits, int index) {
        keys.set(row, bits);
        indices[row] = index;
    }

    void copy(int row, Rows to, int place) {
        to.keys.set(place, keys.get(row));
        if (indices != null) {
            to.indices[place] = indices[row];
        }
    }
}
