package fuzz.subject;

import java.util.SplittableRandom;

/** Random values that favour the edges of their type. */
public final class Edges {
    private static final int[] INTS = {0, 1, -1, 2, 7, 31, 32, 33, 63, 64, 127, 128, -128, -129,
        255, 256, 32767, 32768, -32768, 65535, 65536, (1 << 24) + 1, 1 << 30, Integer.MAX_VALUE,
        Integer.MIN_VALUE, Integer.MIN_VALUE + 1};
    private static final long[] LONGS = {1L << 31, 1L << 32, (1L << 32) - 1, -(1L << 31) - 1,
        (1L << 53) + 1, (1L << 60) + (1L << 36) + 1, Long.MAX_VALUE, Long.MIN_VALUE};
    private static final double[] REALS = {0.0, -0.0, 0.5, -0.5, 1.5, 2.5, -2.5, 0.1, 0x1p23,
        0x1p31, -0x1p31, 0x1p52, 0x1p63, -0x1p63, 0x1.fffffep-2, 0x1.fffffffffffffp-2, Double.NaN,
        Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Float.MAX_VALUE, Float.MIN_VALUE,
        Float.MIN_NORMAL, Double.MAX_VALUE, Double.MIN_VALUE, Double.MIN_NORMAL};

    private Edges() {
    }

    public static int nextInt(SplittableRandom random) {
        return switch (random.nextInt(5)) {
            case 0, 1 -> INTS[random.nextInt(INTS.length)];
            case 2, 3 -> random.nextInt(-4, 12);
            default -> random.nextInt();
        };
    }

    public static long nextLong(SplittableRandom random) {
        return switch (random.nextInt(3)) {
            case 0 -> LONGS[random.nextInt(LONGS.length)];
            case 1 -> nextInt(random);
            default -> random.nextLong();
        };
    }

    public static float nextFloat(SplittableRandom random) {
        return random.nextInt(8) == 0 ? Float.intBitsToFloat(random.nextInt())
                                      : (float) nextDouble(random);
    }

    public static double nextDouble(SplittableRandom random) {
        return switch (random.nextInt(8)) {
            case 0, 1, 2 -> REALS[random.nextInt(REALS.length)];
            case 3 -> nextInt(random);
            case 4 -> Double.longBitsToDouble(random.nextLong());
            default -> random.nextDouble() * 200 - 100;
        };
    }
}
