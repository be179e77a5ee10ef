package arithmetic;

import static support.KernelAssertions.assertClose;
import static support.KernelAssertions.assertExact;

import bc2cl.Parallel;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import reliability.Pose;

/** The library's own calls, which need no double unless the program does. Run it under strict. */
final class Calls {
    private static final int COUNT = 5000;
    private static final int KEYS = 7;

    private Calls() {
    }

    private static void sumsByKey() {
        float[] values = new float[COUNT];
        Random random = new Random(2);
        for (int i = 0; i < COUNT; i++) {
            int exponent = i % KEYS == 0 ? -149 : random.nextInt(20 * (i % KEYS)) - 100;
            values[i] = Math.scalb((float) random.nextInt(1 << 24) - (1 << 23), exponent);
        }
        values[1] = Float.NEGATIVE_INFINITY;
        float[] expected = new float[KEYS];
        for (int key = 0; key < KEYS; key++) {
            expected[key] = key == 1 ? values[1] : exactSum(values, key);
        }
        float[] sums = new float[KEYS];
        Parallel.floats(COUNT, i -> values[i]).sumByKey(i -> i % KEYS, sums);
        assertExact(expected, sums, "sums by key");
    }

    private static float exactSum(float[] values, int key) {
        BigDecimal sum = BigDecimal.ZERO;
        for (int i = key; i < COUNT; i += KEYS) {
            sum = sum.add(new BigDecimal(values[i]));
        }
        return Float.parseFloat(sum.toString());
    }

    private static void reductions() {
        float[] tiny = new float[COUNT];
        int total = 0;
        for (int i = 0; i < COUNT; i++) {
            tiny[i] = i * 37 % 101 * Float.MIN_VALUE;
            total += i * 37 % 101;
        }
        assertExact(total * Float.MIN_VALUE, Parallel.floats(COUNT, i -> tiny[i]).sum(), "sum");
        assertExact(30, Parallel.floats(COUNT, i -> tiny[i]).argMax(), "place of the maximum");
        double[] doubles = new Random(3).doubles(COUNT, -1, 1).toArray();
        assertExact(Arrays.stream(doubles).max().getAsDouble(),
                Parallel.doubles(COUNT, i -> doubles[i]).max(), "maximum");
    }

    private static void randomNumbers() {
        float[] draws = new float[COUNT];
        Parallel.forEach(COUNT, i -> draws[i] = (float) Math.random()
                + ThreadLocalRandom.current().nextFloat() + (Math.random() < 0.3 ? 1 : 0));
        double mean = 0;
        for (float draw : draws) {
            mean += draw / COUNT;
        }
        assertClose(1.3, mean, 0.06, "the mean of the draws");
    }

    public static void main(String[] arguments) {
        Pose.adopt();
        reductions();
        randomNumbers();
        sumsByKey();
    }
}
