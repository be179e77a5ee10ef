package calls;

import static calls.Samples.around;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.DoubleValues;
import bc2cl.FloatValues;
import bc2cl.IntValues;
import bc2cl.LongValues;
import bc2cl.Parallel;
import java.util.Arrays;
import java.util.Comparator;
import java.util.NoSuchElementException;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;

/** The calls that give indices: of the least, of the greatest, of the top few, and in order. */
class IndexTest {
    /** A row, what Java finishes, and one value for each work-item. */
    private static final int[] COUNTS = around(2, 32, 4096, 32_768);

    private static int first(int count, IntPredicate test) {
        return IntStream.range(0, count).filter(test).findFirst().getAsInt();
    }

    /** The JDK's sort of objects is stable. */
    private static int[] inOrder(int count, int wanted, Comparator<Integer> order) {
        return IntStream.range(0, count).boxed().sorted(order).limit(wanted).mapToInt(i -> i)
                .toArray();
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void theFirstAmongEqualIntegers(Place place) {
        place.run(() -> {
            for (int count : COUNTS) {
                int[] a = Samples.ints(count, 0xc00000f1);
                IntValues ints = Parallel.ints(count, i -> a[i]);
                int least = Arrays.stream(a).min().getAsInt();
                assertEquals(first(count, i -> a[i] == least), ints.argMin());

                long[] b = count % 2 == 0 ? Samples.longs(count, 0xc0000000000000f1L)
                        : IntStream.range(0, count).mapToLong(i -> Long.MIN_VALUE).toArray();
                LongValues longs = Parallel.longs(count, i -> b[i]);
                long greatest = Arrays.stream(b).max().getAsLong();
                assertEquals(first(count, i -> b[i] == greatest), longs.argMax());
            }
        });
    }

    @OnCopiesAndPool
    void zerosDifferAndTheFirstNotANumberWins(Place place) {
        double[] a = {-0.0, 0.0, -0.0, 0.0, -1 / 0.0, 1 / 0.0, Double.NaN,
            Double.longBitsToDouble(-1)};
        int[][] expected = {{0, 0}, {0, 1}, {0, 1}, {0, 1}, {4, 1}, {4, 5}, {6, 6}, {6, 6}};
        place.run(() -> {
            for (int count = 1; count <= a.length; count++) {
                FloatValues floats = Parallel.floats(count, i -> (float) a[i]);
                DoubleValues doubles = Parallel.doubles(count, i -> a[i]);
                assertArrayEquals(expected[count - 1],
                        new int[] {floats.argMin(), floats.argMax()});
                assertArrayEquals(expected[count - 1],
                        new int[] {doubles.argMin(), doubles.argMax()});
            }
        });
    }

    @OnCopiesAndPool
    void sortingIndicesIsStable(Place place) {
        place.run(() -> {
            for (int count : around(1, 4096, 20_000)) {
                int[] indices = new int[count];
                float[] a = Samples.floats(count);
                Parallel.floats(count, i -> a[i]).argSort(indices);
                assertArrayEquals(inOrder(count, count, Comparator.comparing(i -> a[i])), indices);

                long[] b = Samples.longs(count, 0x8100000000000300L);
                Parallel.longs(count, i -> b[i]).argSort(indices);
                assertArrayEquals(inOrder(count, count, Comparator.comparing(i -> b[i])), indices);
            }
        });
    }

    @OnCopiesAndPool
    void theTopFew(Place place) {
        place.run(() -> {
            for (int count : around(4096, 32_768)) {
                int[] a = Samples.ints(count, count % 2 == 0 ? -1 : 7);
                double[] b = Samples.doubles(count);
                int[] byA = inOrder(count, count, Comparator.comparing(i -> ~a[i]));
                int[] byB = inOrder(count, count, (i, j) -> Double.compare(b[j], b[i]));
                for (int k : new int[] {0, 1, 40, count / 16, count / 16 + 1, count}) {
                    int[] indices = new int[k];
                    Parallel.ints(count, i -> a[i]).argTop(k, indices);
                    assertArrayEquals(Arrays.copyOf(byA, k), indices, k + " of " + count);
                    Parallel.doubles(count, i -> b[i]).argTop(k, indices);
                    assertArrayEquals(Arrays.copyOf(byB, k), indices, k + " of " + count);
                }
            }
        });
    }

    @OnCopiesAndPool
    void eachValueIsComputedOnce(Place place) {
        int[] calls = new int[10_001];
        LongValues values = Parallel.longs(calls.length, i -> ++calls[i] - i);
        place.run(() -> {
            assertEquals(0, values.argMax());
            values.argTop(3, new int[3]);
            values.argSort(new int[calls.length]);
        });
        assertTrue(Arrays.stream(calls).allMatch(count -> count == 3));
    }

    @Test
    void noValuesAndBadArguments() {
        IntValues three = Parallel.ints(3, i -> i);
        assertThrows(NoSuchElementException.class, () -> Parallel.floats(0, i -> 1).argMin());
        assertThrows(IllegalArgumentException.class, () -> three.argSort(new int[2]));
        assertThrows(IllegalArgumentException.class, () -> three.argTop(2, new int[1]));
        assertThrows(IllegalArgumentException.class, () -> three.argTop(4, new int[4]));
        assertThrows(IllegalArgumentException.class, () -> three.argTop(-1, new int[4]));
    }
}
