package bc2cl.internal.fields;

import bc2cl.internal.classes.Initialisers;
import java.util.stream.IntStream;

/** Cuts a long loop over host data into chunks that fit a core's cache, and runs them at once. */
public final class Chunks {
    /** The cost of visiting an object, where copying one element of an array costs 1. */
    public static final int OBJECT_COST = 16;

    private static final long CHUNK_COST = 1 << 16;
    private static final int PARALLEL_CHUNKS = 8;

    private Chunks() {}

    /** One chunk of a loop. It returns false if a check has failed. */
    public interface Work {
        boolean run(int from, int to);
    }

    /** Covers 0 to {@code count}. Returns false, perhaps early, if any chunk does. */
    public static boolean run(int count, long totalCost, Work work) {
        int chunks = (int) Math.min(count, totalCost / CHUNK_COST);
        // Reflection on another thread would wait for a class that this one is initialising.
        if (chunks < PARALLEL_CHUNKS || Initialisers.mayBeRunning()) {
            return work.run(0, count);
        }
        return IntStream.range(0, chunks).parallel().allMatch(chunk -> work.run(
                (int) ((long) count * chunk / chunks), (int) (count * (chunk + 1L) / chunks)));
    }
}
