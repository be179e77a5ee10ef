package bc2cl.internal.pool;

/**
 * How long one thread took for each work-item of a function in its last pass. That tells whether
 * the next is worth waking helpers for, and how large a chunk must be to be worth taking. Threads
 * race for it, which does no harm.
 */
final class Pace {
    /** Helpers cost about 20 microseconds. One alone saves at most half, if its core is free. */
    static final long BRIEF_NANOS = PoolRun.CORES > 2 ? 20_000 : 80_000;
    /** The most that one thread goes on for, once it has begun alone. */
    static final long SOLO_NANOS = 2 * BRIEF_NANOS;

    /** Several times what threads lose in contending for a chunk. */
    private static final long LEAST_CHUNK_NANOS = 2_000;
    private static final long LONG_CHUNK_NANOS = 20_000;
    private static final int MOST_CHUNKS = 512;
    /** Beside many helpers, a light work-item can take so many times as long as it does alone. */
    private static final int GREATEST_CONTENTION = 16;
    private static final int PASSES_PER_TRIAL = 128;
    /** The first finds its data in the helpers' caches. */
    private static final int PASSES_IN_TRIAL = 2;
    /** A function is not worth starting the pool for until it has taken this long. */
    private static final long WARM_UP_NANOS = 5_000_000;
    private static final long LONGEST_HOLD_UP_NANOS = 50_000_000;
    private static final ClassValue<Pace> OF_CLASS = new ClassValue<Pace>() {
        @Override
        protected Pace computeValue(Class<?> type) {
            return new Pace();
        }
    };

    private float nanosPerItem = Float.POSITIVE_INFINITY;
    /** Whether the last pass was much slower than that, as if its thread had been held up. */
    private boolean wasSlow;
    private long warmUpLeft = WARM_UP_NANOS;
    private int doubtfulPasses;

    static Pace of(Class<?> subject) {
        return OF_CLASS.get(subject);
    }

    boolean isBrief(long items) {
        return nanosPerItem * items < BRIEF_NANOS;
    }

    /**
     * Whether a pass that is not brief is to start alone all the same. It may only seem long since
     * it was timed with helpers, and would otherwise keep them for ever.
     */
    boolean takeTrialAlone(long items) {
        return nanosPerItem * items < GREATEST_CONTENTION * BRIEF_NANOS
                && (doubtfulPasses++ & PASSES_PER_TRIAL - 1) >= PASSES_PER_TRIAL - PASSES_IN_TRIAL;
    }

    /** Not positive once the function has warmed up. */
    long warmUpLeft() {
        return warmUpLeft;
    }

    /**
     * The work-items to take at once, of a thread's share. Chunks are fewer than usual if they
     * would be very short, and more if they would be long, so that a device can soon take over.
     */
    long chunkFor(long share) {
        double least = Math.min(LEAST_CHUNK_NANOS / nanosPerItem, share / 2.0);
        double most = Math.max(LONG_CHUNK_NANOS / nanosPerItem, (double) share / MOST_CHUNKS);
        return (long) Math.max(least, Math.min(share / ChunkedPass.CHUNKS_PER_THREAD, most));
    }

    /** Small changes are not stored, so that threads which call one function share a cache line. */
    void record(long items, long nanos) {
        float measured = Math.max(nanos, 1f) / items;
        boolean isSlow = measured > 1.25f * nanosPerItem;
        if (isSlow ? wasSlow || nanos > LONGEST_HOLD_UP_NANOS
                : measured < 0.8f * nanosPerItem) {
            nanosPerItem = measured;
        }
        if (isSlow != wasSlow) {
            wasSlow = isSlow;
        }
        if (warmUpLeft > 0) {
            warmUpLeft -= nanos;
        }
    }
}
