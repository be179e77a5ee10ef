package bc2cl.internal.calls;

import bc2cl.internal.loops.Column;
import bc2cl.internal.loops.Values;
import bc2cl.internal.loops.Workspace;

/**
 * Finds the few smallest of some integers without sorting them all. The values are dealt into
 * shares, and each share's minimum is found. If so many minima are at most some limit, then so many
 * values are. Only the values within that limit are sorted, and they are usually few.
 */
final class Smallest {
    private static final int LARGEST_SHARE = 512;
    /** With fewer shares than this for each wanted value, the limit would let too many pass. */
    private static final int SHARES_FOR_EACH = 4;

    private Smallest() {
    }

    /** Sorted rows, of which the first {@code wanted} are those of a full sort. */
    static Rows of(Workspace work, Values ranks, int wanted) {
        int share = Math.min(LARGEST_SHARE,
                Integer.highestOneBit(ranks.count / SHARES_FOR_EACH / wanted));
        if (share < SHARES_FOR_EACH || ranks.count <= RadixInGroups.BLOCK) {
            return RadixSort.indicesBy(work, ranks);
        }
        Column saved = work.borrow(ranks.type, ranks.count);
        Fold shares = new Fold(ranks.savedIn(saved), ranks.type.min, share);
        Column minima = Column.of(shares.run(work, work.borrowLongs(shares.items)));
        Rows limits = RadixSort.run(work, new Rows(minima, null), shares.items);
        Selection within = new Selection(work, ranks.count,
            i -> saved.get(i) <= limits.key(wanted - 1), saved);
        Rows rows = Rows.borrow(work, ranks.type, within.size);
        within.forEach((i, place) -> rows.set(place, saved.get(i), i), saved);
        return RadixSort.run(work, rows, within.size);
    }
}
