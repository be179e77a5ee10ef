package fuzz.subject;

import java.util.SplittableRandom;

/**
 * The numbers that a launch is made of. The generator knows them, and the translator does not.
 *
 * @param size the number of work-items
 * @param group the size of a work-group if the programs have barriers, and otherwise 0
 * @param low a small number of either sign
 * @param high a small number that is not negative
 * @param step a small positive number
 * @param huge a number that makes sums and products wrap
 * @param length the length of the arrays that sweeps go over
 */
public record Launch(long seed, int size, int group, int low, int high, int step, int huge,
        int length, boolean sharedMemory) {
    /** So many consecutive seeds have the same launch, and so can be built as one kernel. */
    public static final int PROGRAMS = 10;

    /** The launch of the program with this seed. */
    public static Launch of(long programSeed) {
        long seed = programSeed / PROGRAMS;
        SplittableRandom random = new SplittableRandom(~seed);
        int[] huge = {Integer.MAX_VALUE, Integer.MIN_VALUE, 1 << 30, 1 << 28, -(1 << 29)};
        int group = seed % 10 == 9 ? 4 << random.nextInt(3) : 0;
        int size = group > 0 ? group * random.nextInt(2, 5) : random.nextInt(17, 41);
        return new Launch(seed, size, group, random.nextInt(-5, 4), random.nextInt(9),
                random.nextInt(1, 5), huge[random.nextInt(huge.length)], random.nextInt(200, 700),
                random.nextBoolean());
    }
}
