package bc2cl.internal.calls;

import bc2cl.internal.builtins.Atomics;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Workspace;
import java.util.function.LongSupplier;

/**
 * Places in which the groups of one launch post values for each other, once each. Every 32 bits of
 * a value share an atomic word with a flag, so they need no second trip to memory.
 */
final class Board {
    /** About a millisecond's worth on a GPU, which is long beside the life of a group. */
    private static final int MOST_POLLS = 1 << 11;
    private static final int POLLS_BETWEEN_CHECKS = 16;
    private static final long POSTED = 1L << Integer.SIZE;

    private final int wordsEach;
    /** Set once any wait has been in vain. From then on none is long. */
    private final int abandoned;
    private final long[] words;

    Board(Workspace work, ValueType type, int places) {
        wordsEach = type.width() / Integer.SIZE;
        abandoned = places * wordsEach;
        words = (long[]) work.borrowFilled(ValueType.LONG, abandoned + 1, 0).array;
    }

    void post(int place, long bits) {
        for (int part = 0; part < wordsEach; part++) {
            Atomics.add(words, wordOf(place, part),
                    POSTED | bits >>> part * Integer.SIZE & POSTED - 1);
        }
    }

    /** The value in a place, or else what {@code giveUp} returns. */
    long await(int place, LongSupplier giveUp) {
        for (int poll = 1; poll <= MOST_POLLS; poll++) {
            long low = Atomics.add(words, wordOf(place, 0), 0);
            long high = wordsEach > 1 ? Atomics.add(words, wordOf(place, 1), 0) : low;
            if (low != 0 && high != 0) {
                return wordsEach > 1 ? high << Integer.SIZE | low - POSTED : (int) low;
            } else if (poll % POLLS_BETWEEN_CHECKS == 0 && Atomics.add(words, abandoned, 0) != 0) {
                break;
            }
        }
        Atomics.add(words, abandoned, 1);
        return giveUp.getAsLong();
    }

    private int wordOf(int place, int part) {
        return Math.min(place * wordsEach + part, abandoned);
    }
}
