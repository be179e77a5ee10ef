package calls;

import static calls.Samples.around;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import bc2cl.Parallel;
import bc2cl.Scope;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;

/** {@code Parallel.sort} beside {@code Arrays.sort}. */
class SortTest {
    /** A member's run, a group, a small sort, a block, a block of counts, and longer blocks. */
    private static final int[] COUNTS = around(1, 16, 256, 2048, 4096, 8192, 65_536, 524_288);
    private static final int[] FEW_COUNTS = around(2, 2048, 20_000);

    private static void check(int[] keys) {
        int[] expected = keys.clone();
        Arrays.sort(expected);
        Parallel.sort(keys);
        assertArrayEquals(expected, keys, keys.length + " keys");
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void ints(Place place) {
        place.run(() -> IntStream.of(COUNTS).forEach(count -> check(Samples.ints(count, -1))));
    }

    @OnCopiesAndPool
    void keysWithAPattern(Place place) {
        place.run(() -> {
            for (int mask : new int[] {0, 1, 0xff, 0x100, 0xff0000, 0xffffff, 0x80000000}) {
                check(Samples.ints(10_000, mask));
            }
            check(IntStream.range(0, 10_000).toArray());
            check(IntStream.range(0, 10_000).map(i -> -i).toArray());
            check(IntStream.range(0, 10_000).map(i -> i < 9999 ? -1 : -2).toArray());
        });
    }

    @OnCopiesAndPool
    void longs(Place place) {
        place.run(() -> {
            for (int count : FEW_COUNTS) {
                long[] keys = Samples.longs(count, count % 2 == 0 ? -1 : 0xff00ff0000000000L);
                long[] expected = Arrays.stream(keys).sorted().toArray();
                Parallel.sort(keys);
                assertArrayEquals(expected, keys);
            }
        });
    }

    @OnCopiesAndPool
    void realsKeepTheirBits(Place place) {
        place.run(() -> {
            for (int count : FEW_COUNTS) {
                float[] floats = Samples.floats(count);
                float[] expectedFloats = floats.clone();
                Arrays.sort(expectedFloats);
                Parallel.sort(floats);
                assertArrayEquals(expectedFloats, floats);
                assertEquals(sumOfBits(expectedFloats), sumOfBits(floats));

                double[] doubles = Samples.doubles(count);
                double[] expectedDoubles = doubles.clone();
                Arrays.sort(expectedDoubles);
                Parallel.sort(doubles);
                assertArrayEquals(expectedDoubles, doubles);
            }
        });
    }

    private static long sumOfBits(float[] values) {
        return IntStream.range(0, values.length)
                .mapToLong(i -> Float.floatToRawIntBits(values[i])).sum();
    }

    @Test
    void aKeptArrayStaysOnTheDevice() {
        int[] keys = new int[10_000];
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(keys)) {
                Parallel.forEach(keys.length, i -> keys[i] = 1 + i * 7919 % keys.length);
                Parallel.sort(keys);
                assertEquals(0, keys[0]);
                scope.get(keys);
                assertArrayEquals(IntStream.rangeClosed(1, keys.length).toArray(), keys);
            }
        });
    }

    @Test
    void noArray() {
        assertThrows(NullPointerException.class, () -> Parallel.sort((int[]) null));
    }
}
