package support;

import java.util.Random;

/** Maps x -> a x + b, each in the halves of a long. Composing them does not commute. */
public final class AffineMaps {
    public static final long IDENTITY = 1L << 32;

    private AffineMaps() {
    }

    /** Their factors are odd, so that no map is lost in a product of zero. */
    public static long[] random(int count) {
        return new Random(count).longs(count).map(map -> map | IDENTITY).toArray();
    }

    public static long compose(long first, long then) {
        int factor = (int) (then >> 32);
        int offset = factor * (int) first + (int) then;
        return (long) (factor * (int) (first >> 32)) << 32 | offset & 0xffffffffL;
    }
}
