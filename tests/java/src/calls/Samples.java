package calls;

import java.util.Random;
import java.util.stream.IntStream;

/** Seeded inputs. */
final class Samples {
    private static final long[] SPECIAL_DOUBLES = {0, Long.MIN_VALUE, 1, Long.MIN_VALUE + 1,
        0x7ff0000000000000L, 0xfff0000000000000L, 0x7ff8000000000000L, 0xfff8000000000001L, -1};
    private static final int[] SPECIAL_FLOATS = {0, Integer.MIN_VALUE, 1, Integer.MIN_VALUE + 1,
        0x7f800000, 0xff800000, 0x7fc00000, 0xffc00001, -1};

    private Samples() {
    }

    /** Each of these sizes, one less and one more. */
    static int[] around(int... boundaries) {
        return IntStream.of(boundaries).flatMap(size -> IntStream.of(size - 1, size, size + 1))
                .toArray();
    }

    /** Random in the bits of the mask, and zero in the others. */
    static int[] ints(int count, int mask) {
        return new Random(count).ints(count).map(value -> value & mask).toArray();
    }

    static long[] longs(int count, long mask) {
        return new Random(count).longs(count).map(value -> value & mask).toArray();
    }

    /** Any bits, but one in eight is a zero, a subnormal, an infinity or a NaN, of either sign. */
    static float[] floats(int count) {
        Random random = new Random(count);
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = Float.intBitsToFloat(random.nextInt(8) > 0 ? random.nextInt()
                    : SPECIAL_FLOATS[random.nextInt(SPECIAL_FLOATS.length)]);
        }
        return values;
    }

    static double[] doubles(int count) {
        Random random = new Random(count);
        return IntStream.range(0, count).mapToDouble(i -> Double.longBitsToDouble(
                random.nextInt(8) > 0 ? random.nextLong()
                        : SPECIAL_DOUBLES[random.nextInt(SPECIAL_DOUBLES.length)])).toArray();
    }

    /** Finite, and of very different sizes, so that any other order of adding rounds otherwise. */
    static double[] addends(int count) {
        Random random = new Random(count);
        return IntStream.range(0, count)
                .mapToDouble(i -> Math.scalb(random.nextDouble() - 0.5, random.nextInt(20)))
                .toArray();
    }
}
