package bc2cl.internal.bridge;

import java.util.Arrays;

/** A growing list of ints, whose storage can go to a device as it is. */
final class IntList {
    int[] items;
    int count;

    IntList(int capacity) {
        items = new int[capacity];
    }

    void add(int item) {
        if (count == items.length) {
            items = Arrays.copyOf(items, grown(count));
        }
        items[count++] = item;
    }

    /** The next capacity for any full array. */
    static int grown(int capacity) {
        return (int) Math.min(2L * capacity + 1, Integer.MAX_VALUE);
    }
}
