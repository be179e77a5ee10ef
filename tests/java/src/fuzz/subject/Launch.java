package fuzz.subject;

import com.aparapi.Range;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The numbers that a launch is made of. The generator knows them, and the translator does not.
 *
 * @param group the size of a work-group if the programs have barriers, and otherwise 0
 * @param low a small number of either sign
 * @param high a small number that is not negative
 * @param step a small positive number
 * @param huge a number that makes sums and products wrap
 * @param length the length of the arrays that sweeps go over
 */
public record Launch(long seed, Extent extent, int passes, int group, int low, int high, int step,
        int huge, int length, boolean sharedMemory) {
    /** So many consecutive seeds have the same launch, and so can be built as one kernel. */
    public static final int PROGRAMS = 10;
    /** The odds of a condition that always holds. */
    static final int CERTAIN = 1 << 16;

    /** The sides of a range, of which the unused ones are 1. */
    public record Extent(int width, int height, int depth) {
        public int size() {
            return width * height * depth;
        }
    }

    /** The launch of the program with this seed. */
    public static Launch of(long programSeed) {
        long seed = programSeed / PROGRAMS;
        SplittableRandom random = new SplittableRandom(~seed);
        int[] huge = {Integer.MAX_VALUE, Integer.MIN_VALUE, 1 << 30, 1 << 28, -(1 << 29)};
        int group = seed % 10 == 9 ? 4 << random.nextInt(3) : 0;
        Extent extent = group > 0 ? new Extent(group * random.nextInt(2, 5), 1, 1)
                : isMergeable(seed) ? wideExtent(random) : smallExtent(random);
        int passes = random.nextInt(usesHeap(seed) ? 2 : 4) == 0 ? random.nextInt(2, 4) : 1;
        return new Launch(seed, extent, passes, group, random.nextInt(-5, 4), random.nextInt(9),
                random.nextInt(1, 5), huge[random.nextInt(huge.length)],
                random.nextInt(5, 18) * Math.max(40, extent.size()), random.nextBoolean());
    }

    private static Extent smallExtent(SplittableRandom random) {
        return switch (random.nextInt(6)) {
            case 0 -> new Extent(random.nextInt(5, 12), random.nextInt(3, 6), 1);
            case 1 -> new Extent(random.nextInt(3, 6), random.nextInt(2, 4), random.nextInt(2, 4));
            default -> new Extent(random.nextInt(17, 41), 1, 1);
        };
    }

    /** Just short of a power of two, a side has both threads with all their items and without. */
    private static Extent wideExtent(SplittableRandom random) {
        int width = random.nextInt(3) == 0 ? random.nextInt(3, 70)
                                           : (16 << random.nextInt(3)) - random.nextInt(3);
        return switch (random.nextInt(6)) {
            case 0 -> new Extent(width, 1, 1);
            case 1 -> new Extent(random.nextInt(250, 1100), 1, 1);
            case 2 -> new Extent(width, random.nextInt(2, 10), random.nextInt(2, 4));
            default -> new Extent(width, random.nextInt(3, 22), 1);
        };
    }

    private static boolean isMergeable(long seed) {
        return seed % 10 >= 6 && seed % 10 < 9;
    }

    /** Whether the programs do without all that keeps work-items from sharing a thread. */
    public boolean isMergeable() {
        return isMergeable(seed);
    }

    /** Whether the programs have side exits. */
    public boolean hasExits() {
        return seed % 3 == 1;
    }

    /** Whether they also read nothing that they write, so that an exit need not be undone. */
    public boolean onlyStores() {
        return seed % 9 == 7;
    }

    /** Fewer of the launches with barriers do, since those are the slowest to build. */
    private static boolean usesHeap(long seed) {
        long hundred = seed / 10 % 5;
        return seed % 10 == 9 ? hundred == 2 : !isMergeable(seed) && hundred >= 2;
    }

    /** Whether the programs have strings, collections, or allocation that data sizes. */
    public boolean usesHeap() {
        return usesHeap(seed);
    }

    /** For each run of a program, how many in {@link #CERTAIN} of its rare conditions hold. */
    public List<Integer> oddsOfExits() {
        return hasExits() ? List.of(CERTAIN / size(), 0, 3 * CERTAIN / size(), CERTAIN / 3)
                          : List.of(0);
    }

    /** How many calls, each in a thread of its own, share out the work-items. */
    public int calls() {
        return seed % 10 == 3 || seed % 10 == 8 ? 2 + high % 3 : 1;
    }

    /** The number of work-items. */
    public int size() {
        return extent.size();
    }

    public Range range() {
        if (extent.depth > 1) {
            return Range.create3D(extent.width, extent.height, extent.depth);
        }
        if (extent.height > 1) {
            return Range.create2D(extent.width, extent.height);
        }
        return group > 0 ? Range.create(extent.width, group) : Range.create(extent.width);
    }
}
