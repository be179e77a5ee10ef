package calls;

import static calls.Samples.around;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertFailsWith;

import bc2cl.Parallel;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;

/** Sums, minima and maxima by key, beside plain loops. */
class ByKeyTest {
    /** From one block to several on a CPU. */
    private static final int[] COUNTS = around(1, 8192, 32_768);
    /** From many copies of the totals to one. */
    private static final int[] KEY_COUNTS = {1, 64, 65, 2049, 50_000};

    private static int[] keysOf(int count, int keyCount) {
        return new Random(count + keyCount).ints(count, 0, keyCount).toArray();
    }

    private static double[] doubleSums(double[] values, int[] keys, int keyCount) {
        double[] sums = new double[keyCount];
        Arrays.fill(sums, 7);
        Parallel.doubles(values.length, i -> values[i]).sumByKey(i -> keys[i], sums);
        return sums;
    }

    private static float[] floatSums(double[] values, int[] keys, int keyCount) {
        float[] sums = new float[keyCount];
        Parallel.floats(values.length, i -> (float) values[i]).sumByKey(i -> keys[i], sums);
        return sums;
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void integers(Place place) {
        place.run(() -> {
            for (int count : COUNTS) {
                for (int keyCount : KEY_COUNTS) {
                    checkIntegers(Samples.longs(count, -1), keysOf(count, keyCount), keyCount);
                }
            }
        });
    }

    private static void checkIntegers(long[] values, int[] keys, int keyCount) {
        int[] expectedSums = new int[keyCount];
        long[] expectedMinima = new long[keyCount];
        Arrays.fill(expectedMinima, Long.MAX_VALUE);
        for (int i = 0; i < values.length; i++) {
            expectedSums[keys[i]] += (int) values[i];
            expectedMinima[keys[i]] = Math.min(expectedMinima[keys[i]], values[i]);
        }
        int[] sums = Samples.ints(keyCount, -1);
        long[] minima = new long[keyCount];
        Parallel.ints(values.length, i -> (int) values[i]).sumByKey(i -> keys[i], sums);
        Parallel.longs(values.length, i -> values[i]).minByKey(i -> keys[i], minima);
        assertArrayEquals(expectedSums, sums);
        assertArrayEquals(expectedMinima, minima);
    }

    @OnCopiesAndPool
    void extremesOfRealsAreThoseOfMath(Place place) {
        int count = 10_000;
        int[] keys = keysOf(count, 4000);
        float[] floats = Samples.floats(count);
        double[] doubles = Samples.doubles(count);
        float[] expectedMinima = new float[4000];
        double[] expectedMaxima = new double[4000];
        Arrays.fill(expectedMinima, Float.POSITIVE_INFINITY);
        Arrays.fill(expectedMaxima, Double.NEGATIVE_INFINITY);
        for (int i = 0; i < count; i++) {
            expectedMinima[keys[i]] = Math.min(expectedMinima[keys[i]], floats[i]);
            expectedMaxima[keys[i]] = Math.max(expectedMaxima[keys[i]], doubles[i]);
        }
        float[] minima = new float[4000];
        double[] maxima = new double[4000];
        place.run(() -> {
            Parallel.floats(count, i -> floats[i]).minByKey(i -> keys[i], minima);
            Parallel.doubles(count, i -> doubles[i]).maxByKey(i -> keys[i], maxima);
        });
        assertArrayEquals(expectedMinima, minima);
        assertArrayEquals(expectedMaxima, maxima);
    }

    /** Few keys take one pass on a CPU, and many take several. */
    @ParameterizedTest
    @EnumSource
    void sumsOfRealsAreExactAndRoundedOnce(Place place) {
        for (int keyCount : new int[] {3, 250, 5000}) {
            for (double[] values : List.of(Samples.addends(20_000), nearTies(20_000))) {
                int[] keys = keysOf(values.length, keyCount);
                BigDecimal[][] exact = new BigDecimal[2][keyCount];
                Arrays.stream(exact).forEach(row -> Arrays.fill(row, BigDecimal.ZERO));
                for (int i = 0; i < values.length; i++) {
                    exact[0][keys[i]] = exact[0][keys[i]].add(new BigDecimal(values[i]));
                    exact[1][keys[i]] = exact[1][keys[i]].add(new BigDecimal((float) values[i]));
                }
                double[] doubles = new double[keyCount];
                float[] floats = new float[keyCount];
                for (int key = 0; key < keyCount; key++) {
                    doubles[key] = Double.parseDouble(exact[0][key].toString());
                    floats[key] = Float.parseFloat(exact[1][key].toString());
                }
                place.run(() -> {
                    assertArrayEquals(doubles, doubleSums(values, keys, keyCount));
                    assertArrayEquals(floats, floatSums(values, keys, keyCount));
                });
            }
        }
    }

    /** Powers of two, whose sums cancel, or lie on or beside the middle between two reals. */
    private static double[] nearTies(int count) {
        int[] exponents = {100, 76, 47, 46, 0, -24, -53, -54, -126, -149, -1022, -1074};
        Random random = new Random(count);
        return random.ints(count, 0, exponents.length)
                .mapToDouble(at -> Math.scalb(random.nextBoolean() ? 1.0 : -1.0, exponents[at]))
                .toArray();
    }

    @OnCopiesAndPool
    void smallValuesOutlastLargeOnesThatCancel(Place place) {
        double[] large = {1e30, -1e30, 3e15, -1e15, -2e15};
        double[] values = Samples.addends(10_000);
        for (int i = 0; i < values.length; i++) {
            values[i] = i < large.length ? large[i] : (float) values[i] * 0x1p-60;
        }
        double exact = Arrays.stream(values).mapToObj(BigDecimal::new)
                .reduce(BigDecimal.ZERO, BigDecimal::add).doubleValue();
        place.run(() -> {
            assertEquals(exact, doubleSums(values, new int[values.length], 1)[0], Math.ulp(exact));
            assertEquals(3f, floatSums(new double[] {1e38, 1, 2, -1e38}, new int[4], 1)[0]);
        });
    }

    /** The large values alone would overflow, and the small ones bring the sum back. */
    @OnCopiesAndPool
    void aSumOverflowsOnlyIfTheExactOneDoes(Place place) {
        double[] values = new double[2 + (1 << 15)];
        Arrays.fill(values, -0x1p970);
        values[0] = Double.MAX_VALUE;
        values[1] = 0x1p985;
        place.run(() -> {
            assertEquals(Double.MAX_VALUE, doubleSums(values, new int[values.length], 1)[0]);
            assertEquals(Double.MAX_VALUE,
                    doubleSums(new double[] {Double.MAX_VALUE, 0x1p970, -1}, new int[3], 1)[0]);
            assertEquals(Double.MIN_VALUE, doubleSums(new double[] {Double.MAX_VALUE,
                Double.MIN_VALUE, -Double.MAX_VALUE}, new int[3], 1)[0]);
        });
    }

    /**
     * Any order of adding two values gives the loop's sum. The last key has none. More zeros, or
     * more keys, choose the other number of passes.
     */
    @OnCopiesAndPool
    void sumsOfSpecialReals(Place place) {
        double[] special = {0, -0.0, 1, -1, Double.MIN_VALUE, -Double.MIN_NORMAL, Double.MAX_VALUE,
            Float.MIN_VALUE, -Float.MAX_VALUE, 1 / 0.0, -1 / 0.0, Double.NaN};
        int pairs = special.length * special.length;
        double[] values = new double[2 * pairs];
        int[] keys = new int[values.length];
        double[] expected = new double[pairs + 1];
        float[] expectedFloats = new float[pairs + 1];
        for (int i = 0; i < values.length; i++) {
            keys[i] = i / 2;
            values[i] = special[i % 2 == 0 ? keys[i] / special.length : keys[i] % special.length];
            expected[keys[i]] += values[i];
            expectedFloats[keys[i]] += (float) values[i];
        }
        place.run(() -> {
            assertArrayEquals(expected, doubleSums(values, keys, pairs + 1));
            assertArrayEquals(expectedFloats, floatSums(values, keys, pairs + 1));
            assertArrayEquals(expected, doubleSums(Arrays.copyOf(values, 10_000),
                    Arrays.copyOf(keys, 10_000), pairs + 1));
            assertArrayEquals(expectedFloats,
                    Arrays.copyOf(floatSums(values, keys, 5000), pairs + 1));
            assertArrayEquals(new double[2], doubleSums(new double[0], new int[0], 2));
        });
    }

    @OnCopiesAndPool
    void eachFunctionRunsOnceAndABadKeyChangesNothing(Place place) {
        int[] keys = new int[10_000];
        int[] calls = new int[keys.length];
        float[] sums = new float[3];
        Runnable call = () -> Parallel.floats(keys.length, i -> ++calls[i] > 0 ? 1 : 0)
                .sumByKey(i -> ++calls[i] > 0 ? keys[i] : 0, sums);
        place.run(() -> {
            call.run();
            assertTrue(Arrays.stream(calls).allMatch(count -> count == 2));
            for (int bad : new int[] {-1, 3}) {
                keys[777] = bad;
                assertFailsWith(ArrayIndexOutOfBoundsException.class, call::run);
            }
        });
        assertArrayEquals(new float[] {keys.length, 0, 0}, sums);
    }
}
