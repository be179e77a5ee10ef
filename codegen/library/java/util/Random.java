package java.util;

import bc2cl.device.Draws;
import bc2cl.device.MadeOnly;
import java.io.Serializable;

/**
 * The generator that the Java SE specification defines: linear congruential, with 48 bits of
 * state.
 */
@MadeOnly
public class Random implements Serializable {
    private static final long MULTIPLIER = 0x5deece66dL;

    private static final long STATE_MASK = (1L << 48) - 1;

    private long state;

    private boolean hasSpare;

    private double spare;

    public Random() {
        this(Draws.next());
    }

    @SuppressWarnings("this-escape") // the specification has it call a subclass's setSeed
    public Random(long seed) {
        setSeed(seed);
    }

    public void setSeed(long seed) {
        state = (seed ^ MULTIPLIER) & STATE_MASK;
        hasSpare = false;
    }

    protected int next(int bits) {
        state = state * MULTIPLIER + 11 & STATE_MASK;
        return (int) (state >>> 48 - bits);
    }

    public int nextInt() {
        return next(32);
    }

    public int nextInt(int bound) {
        if (bound <= 0) {
            throw new IllegalArgumentException("bound must be positive");
        }
        while (true) {
            int draw = next(31);
            if (Integer.bitCount(bound) == 1) {
                return (int) ((long) draw * bound >> 31);
            }
            int value = draw % bound;
            // A draw from the last, incomplete run of values would favour the small ones.
            if (draw - value <= Integer.MAX_VALUE - (bound - 1)) {
                return value;
            }
        }
    }

    public long nextLong() {
        long high = next(32);
        return (high << 32) + next(32);
    }

    public boolean nextBoolean() {
        return next(1) != 0;
    }

    public float nextFloat() {
        return next(24) * 0x1p-24f;
    }

    public double nextDouble() {
        long high = next(26);
        return ((high << 27) + next(27)) * 0x1p-53;
    }

    public void nextBytes(byte[] bytes) {
        int word = 0;
        for (int i = 0; i < bytes.length; i++) {
            word = (i & 3) == 0 ? nextInt() : word >> 8;
            bytes[i] = (byte) word;
        }
    }

    /** The polar method, which makes two values at a time. */
    public double nextGaussian() {
        if (hasSpare) {
            hasSpare = false;
            return spare;
        }
        while (true) {
            double x = 2 * nextDouble() - 1;
            double y = 2 * nextDouble() - 1;
            double square = x * x + y * y;
            if (square > 0 && square < 1) {
                double scale = Math.sqrt(-2 * StrictMath.log(square) / square);
                spare = y * scale;
                hasSpare = true;
                return x * scale;
            }
        }
    }
}
