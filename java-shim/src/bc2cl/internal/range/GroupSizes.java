package bc2cl.internal.range;

import java.util.Arrays;

/** Checks and derives local sizes. Sizes have one element for each dimension in use. */
public final class GroupSizes {
    /** A cache, as programs repeat their ranges. Races are harmless: entries are immutable. */
    private static final Derived[] RECENT = new Derived[16];

    private static final class Derived {
        final int[] global;
        final int[] itemLimits;
        final int groupLimit;
        final int[] local;

        Derived(int[] global, int[] itemLimits, int groupLimit) {
            this.global = global.clone();
            this.itemLimits = itemLimits.clone();
            this.groupLimit = groupLimit;
            local = Arrays.copyOf(search(global, itemLimits, groupLimit), global.length);
        }
    }

    private GroupSizes() {
    }

    /** Whether the local sizes are positive and divide the global ones. */
    public static boolean divide(int[] global, int[] local) {
        for (int dimension = 0; dimension < global.length; dimension++) {
            if (local[dimension] <= 0 || global[dimension] % local[dimension] != 0) {
                return false;
            }
        }
        return true;
    }

    /** Whether positive local sizes are within the limits for each dimension and for the group. */
    public static boolean fit(int[] local, int[] itemLimits, int groupLimit) {
        long size = 1;
        for (int dimension = 0; dimension < local.length; dimension++) {
            size *= local[dimension];
            if (local[dimension] > itemLimits[dimension] || size > groupLimit) {
                return false;
            }
        }
        return true;
    }

    /** The divisors with the largest product that fits; of those, with the smallest sum. */
    public static int[] derive(int[] global, int[] itemLimits, int groupLimit) {
        int slot = (Arrays.hashCode(global) + groupLimit) * 0x9E3779B9 >>> 28;
        Derived known = RECENT[slot];
        if (known == null || known.groupLimit != groupLimit || !Arrays.equals(known.global, global)
                || !Arrays.equals(known.itemLimits, itemLimits)) {
            known = new Derived(global, itemLimits, groupLimit);
            RECENT[slot] = known;
        }
        return known.local.clone();
    }

    private static int[] search(int[] global, int[] itemLimits, int groupLimit) {
        int[][] choices = {{1}, {1}, {1}};
        for (int dimension = 0; dimension < global.length; dimension++) {
            int limit = Math.min(itemLimits[dimension], groupLimit);
            choices[dimension] = divisors(global[dimension], limit);
        }
        int[] best = {1, 1, 1};
        for (int x : choices[0]) {
            for (int y : choices[1]) {
                long largestZ = groupLimit / ((long) x * y);
                for (int k = 0; k < choices[2].length && choices[2][k] <= largestZ; k++) {
                    int z = choices[2][k];
                    int gain = x * y * z - best[0] * best[1] * best[2];
                    if (gain > 0 || gain == 0 && x + y + z < best[0] + best[1] + best[2]) {
                        best = new int[] {x, y, z};
                    }
                }
            }
        }
        return best;
    }

    /** In ascending order, and at least 1. The work grows with the limit, not with the number. */
    private static int[] divisors(int number, int limit) {
        int[] found = {1};
        int count = 1;
        for (long candidate = 2; candidate <= Math.min(number, limit); candidate++) {
            if (number % (int) candidate == 0) {
                found = count < found.length ? found : Arrays.copyOf(found, 4 * count);
                found[count++] = (int) candidate;
            }
        }
        return Arrays.copyOf(found, count);
    }
}
