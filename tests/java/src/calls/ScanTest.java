package calls;

import static calls.Samples.around;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;

import bc2cl.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;
import support.AffineMaps;

/** Scans beside {@code Arrays.parallelPrefix}. */
class ScanTest {
    /** A run, a row of runs, a block, a row of blocks, and a batch. */
    private static final int[] COUNTS = around(1, 16, 256, 4096, 65_536, 1 << 20);

    @ParameterizedTest
    @EnumSource(Place.class)
    void anOperatorNeedNotCommute(Place place) {
        place.run(() -> {
            for (int count : COUNTS) {
                long[] maps = AffineMaps.random(count);
                long[] expected = maps.clone();
                Arrays.parallelPrefix(expected, AffineMaps::compose);
                Parallel.longs(count, i -> maps[i])
                        .scan(AffineMaps.IDENTITY, AffineMaps::compose, maps);
                assertArrayEquals(expected, maps, count + " values");
            }
        });
    }

    @OnCopiesAndPool
    void everyType(Place place) {
        int[] a = Samples.ints(5000, -1);
        int[] expected = a.clone();
        Arrays.parallelPrefix(expected, Math::min);
        int[] ints = new int[a.length];
        float[] floats = new float[a.length];
        double[] doubles = new double[a.length];
        place.run(() -> {
            Parallel.ints(a.length, i -> a[i]).scan(Integer.MAX_VALUE, Math::min, ints);
            Parallel.floats(a.length, i -> a[i]).scan(1 / 0f, Math::min, floats);
            Parallel.doubles(a.length, i -> a[i]).scan(1 / 0.0, Math::min, doubles);
        });
        assertArrayEquals(expected, ints);
        assertEquals(0, IntStream.range(0, a.length)
                .filter(i -> floats[i] != expected[i] || doubles[i] != expected[i]).count());
    }

    @Test
    void sumsOfRealsHaveTheSameBitsEverywhere() {
        for (int count : new int[] {4097, 70_001, (3 << 20) + 1}) {
            double[] a = Samples.addends(count);
            List<double[]> results = new ArrayList<>();
            for (Place place : Place.values()) {
                double[] sums = new double[count];
                place.run(() -> Parallel.doubles(count, i -> a[i]).prefixSum(sums));
                results.add(sums);
                assertExact(results.get(0), sums, place + " " + count);
            }
            assertEquals(Arrays.stream(a).sum(), results.get(0)[count - 1], 1e-4);
        }
    }

    /** On a GPU, later groups wait for the total of the one that throws. */
    @OnCopiesAndPool
    void aFaultEndsTheCall(Place place) {
        int[] sums = new int[1 << 21];
        place.run(() -> assertFailsWith(ArithmeticException.class,
            () -> Parallel.ints(sums.length, i -> 1 / (i - 4096)).prefixSum(sums)));
    }
}
