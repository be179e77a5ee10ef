package bc2cl.internal.range;

import java.util.Arrays;
import java.util.stream.LongStream;

/** Some work-items of a range, by their numbers, which count with dimension 0 running fastest. */
public final class ItemSet {
    private static final int WORD_BITS = Integer.SIZE;

    private final NdRange range;
    private final int[] words;

    /** Keeps the array, which has a bit for each work-item, the low bit first. */
    public ItemSet(NdRange range, int[] words) {
        this.range = range;
        this.words = words;
    }

    /** The work-items whose id in the last dimension has {@code first <= id < end}. */
    public static ItemSet ofLayers(NdRange range, int first, int end) {
        ItemSet set = new ItemSet(range, new int[(int) ((range.itemCount() - 1) / WORD_BITS + 1)]);
        long layer = range.itemCount() / range.depth();
        set.add(layer * first, layer * end);
        return set;
    }

    /** Not a copy. */
    public int[] words() {
        return words;
    }

    public long size() {
        long size = 0;
        for (int word : words) {
            size += Integer.bitCount(word);
        }
        return size;
    }

    public boolean contains(long item) {
        return (words[(int) (item / WORD_BITS)] >>> item & 1) != 0;
    }

    /** The first number from {@code from} on that is in the set, or else {@code end}. */
    public long next(long from, long end) {
        return nextOf(0, from, end);
    }

    /** The first number from {@code from} on that is not in the set, or else {@code end}. */
    public long nextAbsent(long from, long end) {
        return nextOf(-1, from, end);
    }

    public void addAll(ItemSet other) {
        for (int i = 0; i < words.length; i++) {
            words[i] |= other.words[i];
        }
    }

    public void removeAll(ItemSet other) {
        Arrays.setAll(words, i -> words[i] & ~other.words[i]);
    }

    /** A new set. */
    public ItemSet without(ItemSet other) {
        ItemSet rest = new ItemSet(range, words.clone());
        rest.removeAll(other);
        return rest;
    }

    /** A new set of the first so many. */
    public ItemSet first(long count) {
        ItemSet first = new ItemSet(range, new int[words.length]);
        long item = next(0, range.itemCount());
        for (long taken = 0; taken < count && item < range.itemCount(); taken++) {
            first.add(item, item + 1);
            item = next(item + 1, range.itemCount());
        }
        return first;
    }

    /** Adds the numbers from {@code from} up to but not including {@code end}. */
    private void add(long from, long end) {
        for (long item = from; item < end;) {
            int count = (int) Math.min(end - item, WORD_BITS - item % WORD_BITS);
            words[(int) (item / WORD_BITS)] |= -1 >>> WORD_BITS - count << item;
            item += count;
        }
    }

    /** The groups that have a member in the set, in rising order. The range must have groups. */
    public long[] groups() {
        LongStream.Builder groups = LongStream.builder();
        long end = range.itemCount();
        int width = range.localSize(0);
        for (long item = next(0, end); item < end; item = next(item - item % width + width, end)) {
            groups.add(range.groupOf(item));
        }
        return groups.build().sorted().distinct().toArray();
    }

    /** Adds every member of those groups. */
    public void addWholeGroups() {
        int width = range.localSize(0);
        for (long group : groups()) {
            for (long member = 0; member < range.groupSize(); member += width) {
                long first = range.itemOf(group, member);
                add(first, first + width);
            }
        }
    }

    private long nextOf(int flip, long from, long end) {
        for (long item = from; item < end; item += WORD_BITS - item % WORD_BITS) {
            int rest = (words[(int) (item / WORD_BITS)] ^ flip) >>> item;
            if (rest != 0) {
                return Math.min(end, item + Integer.numberOfTrailingZeros(rest));
            }
        }
        return end;
    }
}
