package arithmetic;

import java.util.Random;

/** Triples of operands that crowd round the corners of floats: zeros, subnormals, ties, limits. */
final class Operands {
    private static final float[] EDGES = {0, Float.MIN_VALUE, 3 * Float.MIN_VALUE,
        Math.nextDown(Float.MIN_NORMAL), Float.MIN_NORMAL, 0x1p-100f, 0.1f, Math.nextDown(0.1f),
        0.5f, Math.nextDown(0.5f), 1, Math.nextDown(1f), 2.5f, 4, 0x1p31f, Float.MAX_VALUE,
        Float.POSITIVE_INFINITY, Float.NaN};

    /** The first so many triples begin with each pair of edges, with each pair of signs. */
    static final int EDGE_PAIRS = 4 * EDGES.length * EDGES.length;

    final float[] xs;
    final float[] ys;
    final float[] zs;
    /** Near floats and the ties between them, or of any size. */
    final double[] doubles;
    final long[] longs;

    private final Random random = new Random(1);

    Operands(int count) {
        xs = new float[count];
        ys = new float[count];
        zs = new float[count];
        doubles = new double[count];
        longs = new long[count];
        for (int i = 0; i < count; i++) {
            xs[i] = i < EDGE_PAIRS ? edge(i) : any();
            ys[i] = i < EDGE_PAIRS ? edge(i / (2 * EDGES.length)) : partnerOf(xs[i]);
            zs[i] = random.nextBoolean() ? any() : near(-xs[i] * ys[i]);
            double tie = xs[i] + Math.ulp(xs[i]) * 0.5 * random.nextInt(2);
            doubles[i] = i % 8 == 0 ? Double.longBitsToDouble(random.nextLong())
                    : tie + Math.ulp(tie) * (random.nextInt(3) - 1);
            long sparse = random.nextLong() & -1L << random.nextInt(64) | random.nextInt(2);
            longs[i] = i == 0 ? Long.MIN_VALUE : sparse >> random.nextInt(64);
        }
    }

    private static float edge(int number) {
        return (number % 2 == 0 ? 1 : -1) * EDGES[number / 2 % EDGES.length];
    }

    /** Often with few bits, so that results are exact or ties. */
    private float any() {
        int bits = random.nextInt() & -1 << (random.nextBoolean() ? 0 : random.nextInt(24));
        return switch (random.nextInt(6)) {
            case 0 -> Float.intBitsToFloat(bits & ~0x7fffffff | bits >>> 9 + random.nextInt(23));
            case 1 -> Float.intBitsToFloat(bits & 0x8fffffff);
            case 2 -> Float.intBitsToFloat(bits & 0x87ffffff | 0x40000000);
            case 3 -> edge(random.nextInt(2 * EDGES.length));
            default -> Float.intBitsToFloat(bits);
        };
    }

    /** Often such that the sum, the product or the quotient is tiny. */
    private float partnerOf(float x) {
        float significand = 1 + random.nextInt(4) * random.nextFloat();
        float tiny = Math.scalb(significand, -124 - random.nextInt(27));
        return switch (random.nextInt(6)) {
            case 0 -> near(random.nextBoolean() ? x : -x);
            case 1 -> near(tiny / x);
            case 2 -> near(x / tiny);
            default -> any();
        };
    }

    private float near(float x) {
        return Float.intBitsToFloat(Float.floatToRawIntBits(x) + random.nextInt(5) - 2);
    }
}
