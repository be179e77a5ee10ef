package bc2cl.internal.bridge;

import java.util.Arrays;

/**
 * The objects that a walk has met, in order, each with an int of the walk's choosing.
 *
 * <p>It serves both a handful of objects, which are searched in turn, and many millions, for which
 * an IdentityHashMap would box each int and make the collector track every store into its table.
 */
final class IdentityQueue {
    private static final int FEW = 16;

    private Object[] objects = new Object[FEW];
    private final IntList marks = new IntList(FEW);
    /** Open addressing; an entry is a hash above a position plus one, or 0. */
    private long[] table;

    int size() {
        return marks.count;
    }

    Object object(int position) {
        return objects[position];
    }

    int mark(int position) {
        return marks.items[position];
    }

    /** -1 if the object is new. */
    int find(Object object) {
        if (table == null) {
            for (int position = 0; position < size(); position++) {
                if (objects[position] == object) {
                    return position;
                }
            }
            return -1;
        }
        int hash = hash(object);
        for (int slot = hash & table.length - 1; table[slot] != 0; slot = next(slot)) {
            int position = (int) table[slot] - 1;
            if ((int) (table[slot] >> Integer.SIZE) == hash && objects[position] == object) {
                return position;
            }
        }
        return -1;
    }

    /** The object must be new. */
    void add(Object object, int mark) {
        int position = size();
        if (position == objects.length) {
            grow();
        }
        objects[position] = object;
        marks.add(mark);
        if (table != null) {
            insert(entry(position));
        }
    }

    private void grow() {
        if (objects.length > Integer.MAX_VALUE / 4) {
            throw new OutOfMemoryError("too many objects");
        }
        objects = Arrays.copyOf(objects, 2 * objects.length);
        long[] old = table;
        table = new long[2 * objects.length];
        if (old == null) {
            for (int position = 0; position < size(); position++) {
                insert(entry(position));
            }
            return;
        }
        for (long entry : old) {
            if (entry != 0) {
                insert(entry);
            }
        }
    }

    private long entry(int position) {
        return (long) hash(objects[position]) << Integer.SIZE | position + 1;
    }

    private void insert(long entry) {
        int slot = (int) (entry >> Integer.SIZE) & table.length - 1;
        while (table[slot] != 0) {
            slot = next(slot);
        }
        table[slot] = entry;
    }

    private int next(int slot) {
        return slot + 1 & table.length - 1;
    }

    /** Identity hashes may have as few as 25 bits; an odd multiplier spreads them over all 32. */
    private static int hash(Object object) {
        return System.identityHashCode(object) * 0x9E3779B9;
    }
}
