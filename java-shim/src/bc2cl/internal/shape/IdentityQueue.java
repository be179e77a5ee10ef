package bc2cl.internal.shape;

import bc2cl.internal.fields.Chunks;
import bc2cl.internal.support.IntList;
import java.util.Arrays;

/**
 * The objects that a walk has met, in order, each with an int of the walk's choosing.
 *
 * <p>It serves both a handful of objects, which are searched in turn, and many millions, for which
 * an IdentityHashMap would box each int and make the collector track every store into its table.
 */
public final class IdentityQueue {
    private static final int FEW = 16;
    private static final int MOST = 1 << 29;
    /** How many elements of an array are prefetched at a time. */
    private static final int BATCH = 256;

    private Object[] objects = new Object[FEW];
    private final IntList values = new IntList(FEW);
    /** Open addressing. An entry has the hash in its high half and position + 1 in its low. */
    private long[] table;
    /** Only there so that the JIT keeps the reads in {@link #prefetchSlots}. */
    private long prefetched;
    /** How many of the objects are in the table: more than the size after {@link #rewind}. */
    private int known;

    public int size() {
        return values.count;
    }

    public Object object(int position) {
        return objects[position];
    }

    int value(int position) {
        return values.items[position];
    }

    /** Empties the queue for a walk that is likely to meet the same objects in the same order. */
    void rewind() {
        values.count = 0;
    }

    private boolean repeatsLastWalk(Object object) {
        return size() < known && objects[size()] == object;
    }

    /** The object's position, or -1 if it is not in the queue. */
    public int find(Object object) {
        if (repeatsLastWalk(object)) {
            return -1;
        }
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
                return position < size() ? position : -1;
            }
        }
        return -1;
    }

    /** The object must not be in the queue. */
    public void add(Object object, int value) {
        if (!repeatsLastWalk(object)) {
            if (known > size()) {
                forgetLastWalk();
            }
            grow(known + 1);
            objects[known] = object;
            if (table != null) {
                insert(entry(known));
            }
            known++;
        }
        values.add(value);
    }

    private void forgetLastWalk() {
        known = size();
        if (table != null) {
            Arrays.fill(table, 0);
            insertAll();
        }
    }

    private void insertAll() {
        for (int position = 0; position < known; position++) {
            insert(entry(position));
        }
    }

    /**
     * Call before looking up each element of an array. On its own, a new object costs a call into
     * the JVM for its hash and a cache miss in the table. This spreads the calls over threads, and
     * lets the misses overlap.
     */
    public void prefetch(Object[] elements, int index) {
        if (index % BATCH != 0 || elements.length < BATCH || size() < known) {
            return;
        }
        if (index == 0) {
            hashAll(elements);
        }
        int left = elements.length - index;
        if (size() + Math.min(BATCH, left) > objects.length) {
            // Grows in steps, since the remaining elements may be a few objects many times over.
            grow((int) Math.min(size() + Math.min(left, 15L * size() + BATCH), MOST));
        }
        if (table != null) {
            prefetchSlots(elements, index, index + Math.min(BATCH, left));
        }
    }

    private static void hashAll(Object[] elements) {
        Chunks.run(elements.length, (long) Chunks.OBJECT_COST * elements.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                System.identityHashCode(elements[i]);
            }
            return true;
        });
    }

    private void prefetchSlots(Object[] elements, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += table[hash(elements[i]) & table.length - 1];
        }
        prefetched = sum;
    }

    /** Makes room for {@code count} objects in all, and a few more. */
    private void grow(int count) {
        if (count <= objects.length) {
            return;
        }
        if (count > MOST) {
            throw new OutOfMemoryError("too many objects");
        }
        int room = Math.max(count + FEW, 2 * objects.length);
        objects = Arrays.copyOf(objects, Math.min(room, MOST));
        long[] old = table;
        table = new long[Integer.highestOneBit(objects.length + objects.length / 2) * 2];
        if (old == null) {
            insertAll();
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
