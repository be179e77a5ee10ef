package maths;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Arguments for functions of one or two doubles: of every size, and crowded where algorithms change
 * their course or lose digits. Each pair at an odd index is one step above the pair before it, in x
 * or in y.
 */
final class Arguments {
    private static final double LN2 = Math.log(2);
    private static final double[] SPECIAL = {
        0, Double.MIN_VALUE, Double.MIN_NORMAL, 0.5, 1, 2, 3, 10, 0x1p31, 0x1p52, 0x1p53, 0x1p64,
        Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN,
    };
    private static final double[] LANDMARKS = {
        1, 0.3, 7.0 / 16, 0.6744, 0x1.59428p-1, 11.0 / 16, 0.78125, 0.975, 19.0 / 16, 39.0 / 16, 22,
        Math.sqrt(2), Math.sqrt(0.5), Math.sqrt(2) - 1, 1 - Math.sqrt(0.5), Math.sqrt(1.5),
        Math.sqrt(3), 1.38, 1.42, LN2 / 2, 56 * LN2, 1022 * LN2, 1024 * LN2, 1025 * LN2, 1075 * LN2,
        Math.PI / 4, 0x1p19 * Math.PI, 0x1p35,
    };
    private static final double[] NEAREST_TO_QUARTER_TURNS =
            IntStream.rangeClosed(-52, 971).mapToDouble(Arguments::nearestToQuarterTurns).toArray();

    final double[] xs;
    final double[] ys;
    private final SplittableRandom random = new SplittableRandom(1);

    /** Just these, each with its neighbour in x. */
    Arguments(double[] firsts, double[] seconds) {
        xs = Arrays.stream(firsts).flatMap(x -> DoubleStream.of(x, Math.nextUp(x))).toArray();
        ys = Arrays.stream(seconds).flatMap(y -> DoubleStream.of(y, y)).toArray();
    }

    /** The count is even. The first 1,800 are all pairs of the special values. */
    Arguments(int count) {
        xs = new double[count];
        ys = new double[count];
        int specials = 2 * SPECIAL.length;
        for (int pair = 0; pair < count / 2; pair++) {
            boolean isSpecial = pair < specials * specials;
            double x = isSpecial ? special(pair / specials) : signed(size());
            double y = isSpecial ? special(pair % specials) : signed(partner(Math.abs(x)));
            boolean stepsInX = random.nextInt(4) > 0;
            xs[2 * pair] = x;
            ys[2 * pair] = y;
            xs[2 * pair + 1] = stepsInX ? Math.nextUp(x) : x;
            ys[2 * pair + 1] = stepsInX ? y : Math.nextUp(y);
        }
    }

    private static double special(int index) {
        return SPECIAL[index / 2] * (index % 2 == 0 ? 1 : -1);
    }

    private double signed(double size) {
        return random.nextInt(3) == 0 ? -size : size;
    }

    private double size() {
        switch (random.nextInt(13)) {
            case 0:
                return Double.longBitsToDouble(random.nextLong() >>> 1);
            case 1:
                return Double.longBitsToDouble(random.nextLong() >>> random.nextInt(11, 64));
            case 2:
                return Math.scalb(random.nextDouble(1, 2), random.nextInt(-64, 64));
            case 3:
                return random.nextDouble(760);
            case 4:
                return near(pick(LANDMARKS));
            case 5:
                return near(Math.scalb(1.0, random.nextInt(-64, 64)));
            case 6:
                return near(whole() * (random.nextBoolean() ? Math.PI / 4 : LN2 / 2));
            case 7:
                return whole();
            case 8:
                return random.nextBoolean() ? near(1) : Math.pow(10, random.nextInt(-30, 30));
            case 9:
                return pick(random.nextInt(4) == 0 ? SPECIAL : NEAREST_TO_QUARTER_TURNS);
            default:
                return random.nextDouble(2.5);
        }
    }

    /** A second argument with which a power, an angle or a hypotenuse is seldom trivial. */
    private double partner(double x) {
        switch (random.nextInt(7)) {
            case 0:
                return near(x);
            case 1:
                return x * Math.scalb(random.nextDouble(1, 2), -random.nextInt(64));
            case 2:
                return random.nextInt(40);
            case 3:
                return Math.abs(size() / Math.log(x));
            case 4:
                return Math.abs(random.nextDouble(760) / Math.log(x));
            default:
                return size();
        }
    }

    private double pick(double[] values) {
        return values[random.nextInt(values.length)];
    }

    private double whole() {
        return random.nextLong(2L << random.nextInt(38));
    }

    /** Between no and 2^40 steps away. */
    private double near(double x) {
        long reach = 1L << random.nextInt(41);
        return Double.longBitsToDouble(Double.doubleToLongBits(x) + random.nextLong(-reach, reach));
    }

    /** The multiple of 2^exponent that is nearest to one of pi / 2, by a continued fraction. */
    private static double nearestToQuarterTurns(int exponent) {
        BigDecimal scale = new BigDecimal(BigInteger.ONE.shiftLeft(1300));
        BigInteger divisor = Exact.HALF_PI.multiply(scale).toBigInteger();
        BigInteger rest = BigInteger.ONE.shiftLeft(1300 + exponent).mod(divisor);
        BigInteger before = BigInteger.ZERO;
        BigInteger best = BigInteger.ONE;
        while (true) {
            BigInteger[] division = divisor.divideAndRemainder(rest);
            BigInteger next = division[0].multiply(best).add(before);
            if (next.bitLength() > 53) {
                return Math.scalb(best.doubleValue(), exponent);
            }
            before = best;
            best = next;
            divisor = rest;
            rest = division[1];
        }
    }
}
