package parallel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;

import bc2cl.DoubleValues;
import bc2cl.FloatValues;
import bc2cl.IntValues;
import bc2cl.Parallel;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Formatter;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import support.AffineMaps;

/** Reductions and prefix sums. */
class ReductionTest {
    /** Round the ends of a row, of what Java finishes, of one value each, and of two levels. */
    private static final int[] COUNTS = {1, 31, 33, 4096, 4097, 32_769, 131_073, 2_200_001};

    private static int[] randomInts(int count) {
        return new Random(count).ints(count).toArray();
    }

    /** Of very different sizes, so that any other order of adding rounds differently. */
    private static float[] randomFloats(int count) {
        Random random = new Random(count);
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = Math.scalb(random.nextFloat() - 0.5f, random.nextInt(20));
        }
        return values;
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void integers(Place place) {
        place.run(() -> {
            for (int count : COUNTS) {
                int[] a = randomInts(count);
                assertEquals(Arrays.stream(a).sum(), Parallel.ints(count, i -> a[i]).sum());
                assertEquals(Arrays.stream(a).min().getAsInt(),
                        Parallel.ints(count, i -> a[i]).min());
                assertEquals(Arrays.stream(a).asLongStream().max().getAsLong() * 3,
                        Parallel.longs(count, i -> 3L * a[i]).max());
                assertEquals(Arrays.stream(a).filter(v -> v % 3 == 0).count(),
                        Parallel.count(count, i -> a[i] % 3 == 0));
            }
        });
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void everyOperationOfEveryType(Place place) {
        int[] a = {3, -8, 5, 7, -2};
        var ints = Parallel.ints(5, i -> a[i]);
        var longs = Parallel.longs(5, i -> a[i] * (1L << 40));
        var floats = Parallel.floats(5, i -> a[i] / 2f);
        var doubles = Parallel.doubles(5, i -> a[i] / 4.0);
        place.run(() -> {
            assertEquals(List.of(7, 1680), List.of(ints.max(), ints.reduce(1, (x, y) -> x * y)));
            assertEquals(List.of(5L << 40, -8L << 40), List.of(longs.sum(), longs.min()));
            assertEquals(List.of(-4f, 3.5f, 52.5f),
                    List.of(floats.min(), floats.max(), floats.reduce(1, (x, y) -> x * y)));
            assertEquals(List.of(1.25, -2.0, 1.75, 1.25), List.of(doubles.sum(), doubles.min(),
                    doubles.max(), doubles.reduce(0, Double::sum)));
            long[] longSums = new long[5];
            double[] doubleSums = new double[5];
            longs.prefixSum(longSums);
            doubles.prefixSum(doubleSums);
            assertEquals(7L << 40, longSums[3]);
            assertArrayEquals(new double[] {0.75, -1.25, 0, 1.75, 1.25}, doubleSums);
        });
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void anOperatorNeedNotCommute(Place place) {
        place.run(() -> {
            for (int count : COUNTS) {
                long[] maps = AffineMaps.random(count);
                assertEquals(Arrays.stream(maps).reduce(AffineMaps.IDENTITY, AffineMaps::compose),
                        Parallel.longs(count, i -> maps[i])
                                .reduce(AffineMaps.IDENTITY, AffineMaps::compose));
            }
        });
    }

    @Test
    void floatSumsHaveTheSameBitsEverywhere() {
        for (int count : COUNTS) {
            float[] a = randomFloats(count);
            FloatValues values = Parallel.floats(count, i -> a[i]);
            List<Object> results = new ArrayList<>();
            for (Place place : Place.values()) {
                place.run(() -> {
                    float[] sums = new float[count];
                    values.prefixSum(sums);
                    results.add(new Object[] {values.sum(), sums});
                });
                assertExact(results.get(0), results.get(results.size() - 1), place + " " + count);
            }
            double exact = IntStream.range(0, count).mapToDouble(i -> a[i]).sum();
            double scale = IntStream.range(0, count).mapToDouble(i -> Math.abs(a[i])).sum();
            assertEquals(exact, values.sum(), 1e-6 * scale);
        }
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void sumsStartFromPositiveZeroAsLoopsDo(Place place) {
        place.run(() -> {
            for (int count : new int[] {1, 33, 131_073}) {
                assertExact(0f, Parallel.floats(count, i -> -0f).sum(), "floats");
                DoubleValues zeros = Parallel.doubles(count, i -> -0.0);
                assertExact(0.0, zeros.sum(), "doubles");
                assertExact(-0.0, zeros.reduce(-0.0, Double::sum), "from a negative zero");
                double[] sums = new double[count];
                Arrays.fill(sums, 1);
                zeros.prefixSum(sums);
                assertExact(new double[count], sums, "sums");
            }
        });
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void zerosAndNotANumber(Place place) {
        float[] a = {-0f, -0f, 0f, Float.NaN};
        place.run(() -> {
            float[][] expected = {{0f, -0f}, {0f, -0f}, {Float.NaN, Float.NaN}};
            for (int count = 2; count <= 4; count++) {
                FloatValues values = Parallel.floats(count, i -> a[i]);
                assertExact(expected[count - 2], new float[] {values.sum(), values.min()},
                        "" + count);
            }
        });
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void prefixSumsInPlace(Place place) {
        place.run(() -> {
            for (int count : COUNTS) {
                int[] a = randomInts(count + 2);
                int[] expected = a.clone();
                Arrays.parallelPrefix(expected, 0, count, Integer::sum);
                Parallel.ints(count, i -> a[i]).prefixSum(a);
                assertArrayEquals(expected, a);
            }
        });
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void prefixSumsInLongerBlocks(Place place) {
        int[] sums = new int[(1 << 23) + 77];
        place.run(() -> Parallel.ints(sums.length, i -> 2 * i + 1).prefixSum(sums));
        assertTrue(IntStream.range(0, sums.length).allMatch(i -> sums[i] == (i + 1) * (i + 1)));
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void eachValueIsComputedOnce(Place place) {
        int[] calls = new int[200_001];
        var values = Parallel.ints(calls.length, i -> ++calls[i]);
        place.run(() -> {
            assertEquals(calls.length, values.sum());
            values.prefixSum(new int[calls.length]);
        });
        assertTrue(Arrays.stream(calls).allMatch(count -> count == 2));
    }

    @Test
    void aFunctionThatCannotBeTranslatedIsSummedInJava() {
        IntValues digits =
                Parallel.ints(10_000, i -> new Formatter().format("%d", i).toString().length());
        assertEquals(1, Place.COPIES.warningsOf(() -> {
            assertEquals(38_890, digits.sum());
            assertEquals(38_890, digits.sum());
        }).size());
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void asManyValuesAsAnIntCanCount(Place place) {
        int count = Integer.MAX_VALUE;
        place.run(() -> assertEquals((long) count * (count - 1) / 2,
                Parallel.longs(count, i -> i).sum()));
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void faultsReachTheCaller(Place place) {
        place.run(() -> {
            assertFailsWith(ArithmeticException.class,
                () -> Parallel.ints(100_000, i -> 1 / (i - 77_777)).sum());
            Throwable thrown = assertThrows(AparapiKernelFailedException.class,
                () -> Parallel.ints(2, i -> Integer.MAX_VALUE).reduce(0, Math::addExact));
            assertEquals(ArithmeticException.class, thrown.getCause().getClass());
        });
    }

    @Test
    void noValuesAndBadArguments() {
        assertEquals(0f, Parallel.floats(0, i -> 1).sum());
        assertEquals(9, Parallel.ints(0, i -> 1).reduce(9, Math::max));
        assertThrows(NoSuchElementException.class, () -> Parallel.ints(0, i -> 1).min());
        assertThrows(IllegalArgumentException.class, () -> Parallel.ints(-1, i -> 1));
        assertThrows(IllegalArgumentException.class,
            () -> Parallel.ints(3, i -> 1).prefixSum(new int[2]));
    }
}
