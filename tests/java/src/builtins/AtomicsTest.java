package builtins;

import static bc2cl.Builtins.atomicAdd;
import static bc2cl.Builtins.atomicMax;
import static bc2cl.Builtins.atomicMin;
import static bc2cl.Builtins.compareAndExchange;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Builtins;
import bc2cl.Parallel;
import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import parallel.Place;
import support.FreshJvm;

/** Atomics on the elements of arrays, and AtomicLong. */
class AtomicsTest {
    private static final int COUNT = 200_003;
    private static final long LARGE = 1L << 33;

    /** Every sum is exact, so the order does not show. */
    static final class Totals {
        final int[] ints = {0, 0, 0};
        final long[] sums = new long[5];
        final long[] least = {Long.MAX_VALUE, Long.MAX_VALUE, -1};
        final long[] greatest = {Long.MIN_VALUE, Long.MIN_VALUE};
        final float[] floats = {0, 0, 0, 0f, -0f, 0};
        final double[] doubles = {0, 0, 0, 0.0, -0.0, 0};

        void add(int i) {
            atomicAdd(ints, 0, i);
            atomicMin(ints, 1, 5 - i);
            atomicMax(ints, 2, i);
            atomicAdd(sums, i % 5, LARGE + i);
            atomicMin(least, i % 3, LARGE + i);
            atomicMax(greatest, i & 1, -LARGE - i);
            atomicAdd(floats, 0, 0.5f);
            atomicMin(floats, i == 7 ? 3 : 1, i == 7 ? -0f : -i);
            atomicMax(floats, i == 7 ? 4 : 2, i == 7 ? 0f : i);
            atomicMax(floats, 5, i == 9 ? Float.NaN : i);
            atomicAdd(doubles, 0, i + 0.25);
            atomicMin(doubles, i == 7 ? 3 : 1, i == 7 ? -0.0 : -i);
            atomicMax(doubles, i == 7 ? 4 : 2, i == 7 ? 0.0 : i);
            atomicMin(doubles, 5, i == 9 ? Double.NaN : -i);
        }

        static void check() {
            Totals totals = new Totals();
            Parallel.forEach(COUNT, totals::add);
            int last = COUNT - 1;
            long sum = (long) COUNT * last / 2;
            assertArrayEquals(new int[] {(int) sum, 5 - last, last}, totals.ints);
            long[] sums = new long[5];
            IntStream.range(0, COUNT).forEach(i -> sums[i % 5] += LARGE + i);
            assertArrayEquals(sums, totals.sums);
            assertArrayEquals(new long[] {LARGE, LARGE + 1, -1}, totals.least);
            assertArrayEquals(new long[] {-LARGE, -LARGE - 1}, totals.greatest);
            assertArrayEquals(new float[] {COUNT / 2f, -last, last, -0f, 0f, Float.NaN},
                    totals.floats);
            assertArrayEquals(new double[] {sum + COUNT / 4.0, -last, last, -0.0, 0.0, Double.NaN},
                    totals.doubles);
        }

        public static void main(String[] arguments) {
            check();
        }
    }

    /** Each array has one kind of update. Every sum is exact, so the order does not show. */
    static final class RealBins {
        final float[] sums = new float[37];
        final double[] wideSums = new double[37];
        final float[] least = new float[37];
        final double[] greatest = new double[37];

        RealBins() {
            Arrays.fill(sums, -0f);
            Arrays.fill(wideSums, -0.0);
            Arrays.fill(greatest, -0.0);
        }

        /** Keys 0 to 3 get only one special value each, and key 36 gets nothing. */
        void add(int i) {
            int key = i % 36;
            float value = key == 0 ? -0f : key == 1 ? 0f : key == 2 ? Float.NaN
                    : key == 3 ? Float.NEGATIVE_INFINITY : i % 5 - 2.5f;
            atomicAdd(sums, key, value);
            atomicAdd(wideSums, key, value);
            atomicMin(least, key, value);
            atomicMax(greatest, key, value);
        }

        public static void main(String[] arguments) {
            RealBins expected = new RealBins();
            RealBins actual = new RealBins();
            IntStream.range(0, COUNT).forEach(expected::add);
            Parallel.forEach(COUNT, actual::add);
            assertArrayEquals(expected.sums, actual.sums);
            assertArrayEquals(expected.wideSums, actual.wideSums);
            assertArrayEquals(expected.least, actual.least);
            assertArrayEquals(expected.greatest, actual.greatest);
        }
    }

    static final class InGroups extends Kernel {
        @Local final float[] sum = new float[1];
        @Local final long[] greatest = new long[1];
        final int[] count = new int[1];
        final float[] results = new float[64];

        @Override
        public void run() {
            if (getLocalId() == 0) {
                sum[0] = 0;
                greatest[0] = 0;
            }
            localBarrier();
            float[] own = {getGlobalId()};
            Builtins.atomicMin(own, 0, 1f);
            Builtins.atomicAdd(sum, 0, own[0]);
            Builtins.atomicMax(greatest, 0, LARGE * getGlobalId());
            atomicAdd(count, 0, 1);
            Builtins.atomicAdd(count, 0, 1);
            localBarrier();
            results[getGroupId()] = sum[0] + greatest[0] / LARGE;
        }
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void noUpdateIsLost(Place place) {
        place.run(Totals::check);
    }

    @ParameterizedTest
    @ValueSource(classes = {Totals.class, RealBins.class})
    void totalsMayBeGatheredApart(Class<?> program) {
        String output = new FreshJvm().options("-Dbc2cl.strict=true", "-Dbc2cl.explain=true",
                "-Dbc2cl.internal.variant=2").run(program).assertSuccess();
        assertTrue(output.contains("atomics gathered"), output);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void eachOldValueIsGivenOnce(Place place) {
        long[] longs = {LARGE, LARGE};
        int[] ints = {0};
        float[] floats = {0};
        AtomicLong cell = new AtomicLong(LARGE);
        long[][] tickets = new long[5][COUNT];
        place.run(() -> Parallel.forEach(COUNT, i -> {
            tickets[0][i] = atomicAdd(longs, 0, 1) - LARGE;
            tickets[1][i] = (long) atomicAdd(floats, 0, 1);
            tickets[2][i] = cell.getAndUpdate(value -> value + 1) - LARGE;
            long old = LARGE;
            for (long seen; (seen = compareAndExchange(longs, 1, old, old + 1)) != old;) {
                old = seen;
            }
            tickets[3][i] = old - LARGE;
            int last = 0;
            for (int seen; (seen = compareAndExchange(ints, 0, last, last + 1)) != last;) {
                last = seen;
            }
            tickets[4][i] = last;
        }));
        for (long[] row : tickets) {
            Arrays.sort(row);
            assertArrayEquals(LongStream.range(0, COUNT).toArray(), row);
        }
        assertEquals(LARGE + COUNT, cell.get());
    }

    /** A GPU's own addition takes subnormal floats for zero. */
    @ParameterizedTest
    @EnumSource(Place.class)
    void tinyAndSpecialRealsAreAddedAsInJava(Place place) {
        float[] edges = {0, Float.MIN_VALUE, Math.nextDown(Float.MIN_NORMAL), Float.MIN_NORMAL,
            0x1p-103f, Math.nextDown(0x1p-102f), 0x1p-102f, Math.nextDown(0x1p-100f), 0x1p-100f,
            1, Float.MAX_VALUE, Float.POSITIVE_INFINITY, Float.NaN};
        int side = 2 * edges.length;
        IntToDoubleFunction signed = i -> i % 2 == 0 ? edges[i / 2] : -edges[i / 2];
        float[][] floats = new float[2][side * side];
        double[][] doubles = new double[2][side * side];
        IntConsumer fill = i -> {
            floats[0][i] = (float) signed.applyAsDouble(i / side);
            doubles[0][i] = signed.applyAsDouble(i / side) * 0x1p-925;
        };
        IntConsumer add = i -> {
            floats[1][i] = atomicAdd(floats[0], i, (float) signed.applyAsDouble(i % side));
            doubles[1][i] = atomicAdd(doubles[0], i, signed.applyAsDouble(i % side) * 0x1p-925);
        };
        IntStream.range(0, side * side).forEach(fill.andThen(add));
        Object[] expected = {floats[0].clone(), floats[1].clone(), doubles[0].clone(),
            doubles[1].clone()};
        IntStream.range(0, side * side).forEach(fill);
        place.run(() -> Parallel.forEach(side * side, add));
        assertArrayEquals(expected, new Object[] {floats[0], floats[1], doubles[0], doubles[1]});
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void inLocalAndPrivateMemoryAndBesideTheKernelsOwn(Place place) {
        InGroups kernel = new InGroups();
        place.run(() -> kernel.execute(Range.create(64 * 16, 16)));
        for (int group = 0; group < 64; group++) {
            assertEquals((group == 0 ? 15 : 16) + 16 * group + 15, kernel.results[group]);
        }
        assertEquals(2 * 64 * 16, kernel.count[0]);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void aBadIndexThrows(Place place) {
        float[] sums = new float[4];
        Executable call = () -> Parallel.forEach(5, i -> atomicAdd(sums, i, 1));
        place.run(() -> assertEquals(ArrayIndexOutOfBoundsException.class,
                assertThrows(AparapiKernelFailedException.class, call).getCause().getClass()));
    }
}
