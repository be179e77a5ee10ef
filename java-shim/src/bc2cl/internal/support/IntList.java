package bc2cl.internal.support;

import java.util.Arrays;

/** A growing list of ints, whose storage can go to a device as it is. */
public final class IntList {
    public int[] items;
    public int count;

    public IntList(int capacity) {
        items = new int[capacity];
    }

    public void add(int item) {
        if (count == items.length) {
            items = Arrays.copyOf(items, grown(count));
        }
        items[count++] = item;
    }

    /** Adds so many items, for the caller to set in the storage that is returned. */
    public int[] extend(int more) {
        if (more > items.length - count) {
            items = Arrays.copyOf(items, Math.max(count + more, grown(count)));
        }
        count += more;
        return items;
    }

    /** The next capacity for any full array. */
    public static int grown(int capacity) {
        return (int) Math.min(2L * capacity + 1, Integer.MAX_VALUE);
    }
}
