package bc2cl.device;

import java.util.concurrent.ThreadLocalRandom;

/**
 * Random bits that nobody has seeded. Each work-item steps through a SplitMix sequence (Steele, Lea
 * and Flood, 2014) from a start of its own. The jar has a class of this name with the same fields.
 */
public final class Draws {
    public static final ThreadLocalRandom GENERATOR = null;

    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    /** The host gives each call another. */
    private static final long SEED = Long.valueOf(0);

    /** Each work-item has its own, as with any static field of the library that is not final. */
    private static long count;

    private Draws() {}

    public static long next() {
        long row = (long) Intrinsics.globalId(2) * Intrinsics.globalSize(1)
                + Intrinsics.globalId(1);
        long item = row * Intrinsics.globalSize(0) + Intrinsics.globalId(0);
        long start = mix(mix(SEED + Intrinsics.passId()) + GOLDEN_RATIO * item);
        return mix(start + GOLDEN_RATIO * ++count);
    }

    /** The finaliser of MurmurHash3. */
    private static long mix(long bits) {
        long once = (bits ^ bits >>> 33) * 0xff51afd7ed558ccdL;
        long twice = (once ^ once >>> 33) * 0xc4ceb9fe1a85ec53L;
        return twice ^ twice >>> 33;
    }
}
