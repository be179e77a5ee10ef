package programs;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each work-item sorts one row of a jagged array in place. */
class SortingTest {
    record Parcel(int zone, double weight) {
    }

    private final Random random = new Random(2);
    private final int[][] rows = IntStream.range(0, 70)
            .mapToObj(length -> random.ints(length, -40, 40).toArray()).toArray(int[][]::new);
    private final int[][] sorted = Arrays.stream(rows)
            .map(row -> Arrays.stream(row).sorted().toArray()).toArray(int[][]::new);

    static void quicksort(int[] values, int from, int to) {
        if (to - from < 2) {
            return;
        }
        int pivot = values[from + to >>> 1];
        int low = from;
        int high = to - 1;
        while (low <= high) {
            if (values[low] < pivot) {
                low++;
            } else if (values[high] > pivot) {
                high--;
            } else {
                int spare = values[low];
                values[low++] = values[high];
                values[high--] = spare;
            }
        }
        quicksort(values, from, high + 1);
        quicksort(values, low, to);
    }

    /** The host's row and the kernel's scratch array change roles in every round. */
    static void mergeSort(int[] values) {
        int[] from = values;
        int[] to = new int[values.length];
        for (int width = 1; width < values.length; width *= 2) {
            for (int start = 0; start < values.length; start += 2 * width) {
                int middle = Math.min(start + width, values.length);
                int end = Math.min(middle + width, values.length);
                for (int i = start, left = start, right = middle; i < end; i++) {
                    boolean takeLeft = right == end || left < middle && from[left] <= from[right];
                    to[i] = from[takeLeft ? left++ : right++];
                }
            }
            int[] spare = from;
            from = to;
            to = spare;
        }
        if (from != values) {
            System.arraycopy(from, 0, values, 0, values.length);
        }
    }

    static <T> void insertionSort(T[] values, Comparator<? super T> order) {
        for (int i = 1; i < values.length; i++) {
            T moving = values[i];
            int at = i;
            for (; at > 0 && order.compare(values[at - 1], moving) > 0; at--) {
                values[at] = values[at - 1];
            }
            values[at] = moving;
        }
    }

    static Comparator<Parcel> byZoneThenHeaviest() {
        return Comparator.comparingInt(Parcel::zone)
                .thenComparing((a, b) -> Double.compare(b.weight(), a.weight()));
    }

    @Test
    void recursiveQuicksort() {
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int[] row = rows[getGlobalId()];
                quicksort(row, 0, row.length);
            }
        };
        kernel.execute(rows.length);
        assertOnDevice(kernel);
        assertExact(sorted, rows, "rows");
    }

    @Test
    void mergeSortWithScratch() {
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                mergeSort(rows[getGlobalId()]);
            }
        };
        kernel.execute(rows.length);
        assertOnDevice(kernel);
        assertExact(sorted, rows, "rows");
    }

    @Test
    void genericSortOfHostObjects() {
        Parcel[][] vans = Arrays.stream(rows).map(row -> Arrays.stream(row)
                .mapToObj(value -> new Parcel(value % 4, random.nextDouble()))
                .toArray(Parcel[]::new)).toArray(Parcel[][]::new);
        Parcel[][] expected = Arrays.stream(vans).map(Parcel[]::clone).toArray(Parcel[][]::new);
        Arrays.stream(expected).forEach(van -> Arrays.sort(van, byZoneThenHeaviest()));
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                insertionSort(vans[getGlobalId()], byZoneThenHeaviest());
            }
        };
        kernel.execute(vans.length);
        assertOnDevice(kernel);
        assertExact(expected, vans, "vans");
    }
}
