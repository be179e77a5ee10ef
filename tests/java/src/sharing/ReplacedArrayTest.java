package sharing;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;

/** In explicit mode, results outlast the field's hold on their array. */
class ReplacedArrayTest {
    private static final int LENGTH = 1000;

    /** Adds to the first half of the array, and of each row. */
    static final class Add extends Kernel {
        int[] values;
        int[][] rows = new int[2][LENGTH];
        int amount;

        Add() {
            setExplicit(true);
        }

        @Override
        public void run() {
            int i = getGlobalId();
            values[i] += amount;
            rows[i % 2][i] += amount;
        }

        void addTo(int[] array, int added) {
            values = array;
            amount = added;
            execute(LENGTH / 2);
        }
    }

    private static int[] halves(int first, int second) {
        return IntStream.range(0, LENGTH).map(i -> i < LENGTH / 2 ? first : second).toArray();
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void getFetchesEarlierFrames(Place place) {
        int[][] frames = new int[3][LENGTH];
        int[][][] rows = new int[3][2][LENGTH];
        place.run(() -> {
            Add kernel = new Add();
            for (int frame = 0; frame < frames.length; frame++) {
                kernel.rows = rows[frame];
                kernel.addTo(frames[frame], frame + 1);
            }
            kernel.get(frames).get(rows);
        });
        for (int frame = 0; frame < frames.length; frame++) {
            assertArrayEquals(halves(frame + 1, 0), frames[frame]);
            assertEquals(frame + 1, rows[frame][1][5]);
        }
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void anArrayComesBackWithItsResults(Place place) {
        int[] first = new int[LENGTH];
        place.run(() -> {
            Add kernel = new Add();
            kernel.addTo(first, 1);
            kernel.addTo(new int[LENGTH], 10);
            kernel.addTo(first, 100);
            kernel.get(first);
        });
        assertArrayEquals(halves(101, 0), first);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void unwantedResultsDoNotSpoilARefilledArray(Place place) {
        int[] first = new int[LENGTH];
        place.run(() -> {
            Add kernel = new Add();
            kernel.addTo(first, 1);
            Arrays.fill(first, 50);
            kernel.addTo(new int[LENGTH], 10);
            assertArrayEquals(halves(50, 50), first);
            kernel.addTo(first, 100);
            kernel.get(first);
        });
        assertArrayEquals(halves(150, 50), first);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void aPutDiscardsThemAlsoAfterARefillWithEqualValues(Place place) {
        int[] first = new int[LENGTH];
        place.run(() -> {
            Add kernel = new Add();
            kernel.addTo(first, 1);
            Arrays.fill(first, 0);
            kernel.addTo(new int[LENGTH], 10);
            kernel.put(first);
            kernel.addTo(first, 100);
            kernel.get(first);
        });
        assertArrayEquals(halves(100, 0), first);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void oneElementThatJavaWroteStays(Place place) {
        int[] first = new int[LENGTH];
        place.run(() -> {
            Add kernel = new Add();
            kernel.addTo(first, 1);
            first[5] = 77;
            kernel.addTo(new int[LENGTH], 10);
            assertEquals(77, first[5]);
            kernel.addTo(first, 100);
            kernel.get(first);
        });
        assertEquals(177, first[5]);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    @SuppressWarnings("deprecation")
    void resultsComeHomeBeforeTheKernelMovesToJava(Place place) {
        int[] first = new int[LENGTH];
        place.run(() -> {
            Add kernel = new Add();
            kernel.addTo(first, 1);
            kernel.addTo(new int[LENGTH], 10);
            kernel.setExecutionModeWithoutFallback(Kernel.EXECUTION_MODE.JTP);
            kernel.addTo(first, 100);
        });
        assertArrayEquals(halves(101, 0), first);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void resultsWaitBesideWhatJavaWrote(Place place) {
        int[] first = new int[LENGTH];
        int[][] rows = new int[2][LENGTH];
        place.run(() -> {
            Add kernel = new Add();
            kernel.rows = rows;
            kernel.addTo(first, 1);
            Arrays.fill(first, LENGTH / 2, LENGTH, 50);
            Arrays.fill(rows[1], LENGTH / 2, LENGTH, 50);
            kernel.rows = new int[2][LENGTH];
            kernel.addTo(new int[LENGTH], 10);
            kernel.get(first).get(rows);
        });
        assertArrayEquals(halves(1, 50), first);
        assertArrayEquals(new int[] {0, 1, 50}, Arrays.copyOfRange(rows[1], 498, 501));
    }
}
