package calls;

import static calls.Samples.around;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertFailsWith;

import bc2cl.Parallel;
import java.util.Arrays;
import java.util.Formatter;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;

/** {@code Parallel.filter} beside a stream's. */
class FilterTest {
    /** A word of bits, a group, a block, and a block of the words' scan. */
    private static final int[] COUNTS = around(1, 32, 256, 8192, 131_072, 262_144);

    private static int indicesBelow(int[] values, int limit, int[] indices) {
        return Parallel.filter(values.length, i -> values[i] < limit,
            (i, place) -> indices[place] = i);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void placesKeepTheOrderAndOtherElementsStay(Place place) {
        place.run(() -> {
            for (int count : COUNTS) {
                int[] values = Samples.ints(count, 1023);
                for (int limit : new int[] {0, 1, 512, 1024}) {
                    int[] passed =
                            IntStream.range(0, count).filter(i -> values[i] < limit).toArray();
                    int[] expected = Arrays.copyOf(passed, passed.length + 2);
                    int[] indices = new int[expected.length];
                    indices[passed.length] = expected[passed.length] = -1;
                    assertEquals(passed.length, indicesBelow(values, limit, indices));
                    assertArrayEquals(expected, indices, count + " below " + limit);
                }
            }
        });
    }

    @OnCopiesAndPool
    void eachTestRunsOnceAndBeforeAnyStore(Place place) {
        int count = 20_001;
        int[] tests = new int[count];
        int[] stores = new int[count];
        place.run(() -> assertEquals(count, Parallel.filter(count,
            i -> ++tests[i] + stores[count - 1 - i] == 1, (i, at) -> stores[i]++)));
        assertTrue(IntStream.range(0, count).allMatch(i -> tests[i] == 1 && stores[i] == 1));
    }

    @OnCopiesAndPool
    void anOutputThatIsTooShortThrowsAsInALoop(Place place) {
        place.run(() -> assertFailsWith(ArrayIndexOutOfBoundsException.class,
            () -> indicesBelow(new int[10_000], 1, new int[9_999])));
    }

    @Test
    void functionsMayLeaveTheDeviceNowAndThen() {
        int[] visits = new int[100_000];
        Place.COPIES.warningsOf(() -> assertEquals(50_001, Parallel.filter(visits.length,
            i -> i == 77 ? digitsOf(i) == 2 : i % 2 == 0,
            (i, place) -> visits[place] += i == 88 ? digitsOf(i) : 1)));
        assertEquals(50_002, Arrays.stream(visits).sum());
        assertEquals(2, visits[45]);
    }

    private static int digitsOf(int number) {
        return new Formatter().format("%d", number).toString().length();
    }

    @Test
    void badArguments() {
        assertThrows(IllegalArgumentException.class,
            () -> Parallel.filter(-1, i -> true, (i, place) -> { }));
        assertThrows(NullPointerException.class, () -> Parallel.filter(0, i -> true, null));
    }
}
