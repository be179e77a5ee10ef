package library;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * A kernel that calls many library methods on each pair of edge values, to be compared with the
 * same code on the JVM.
 */
abstract class Comparison extends Kernel {
    static final int[] INTS = {
        0, 1, -1, 2, -2, 3, 7, -7, 10, 31, 32, 64, 127, -128, 255, 0x7c01, 0xd83d, 0xde00, 46_341,
        0x1f600, 0x12345678, 0x87654321, Integer.MAX_VALUE, Integer.MIN_VALUE,
        Integer.MIN_VALUE + 1, 1 << 30,
    };

    static final long[] LONGS = {
        0, 1, -1, 2, -2, 3, 7, -7, 10, 63, 64, 255, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 31,
        1L << 32, -(1L << 32), 3_037_000_500L, (1L << 53) + 1, 0x123456789abcdefL,
        0xfedcba9876543210L, 1L << 62, Long.MAX_VALUE, Long.MIN_VALUE, Long.MIN_VALUE + 1, -1000,
    };

    static final double[] REALS = {
        0.0, -0.0, 1, -1, 2, 0.5, -0.5, -2.5, 3, 10, 1000, 0.3, 0.49999999999999994, 0.49999997f,
        8_388_609, 0x1p31, -0x1p63, Float.MIN_VALUE, Float.MAX_VALUE, Double.MIN_VALUE,
        -Double.MIN_NORMAL, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY,
        Double.NaN, -7e-5,
    };
    private static final int EDGES = 26;
    private static final int MOST_RESULTS = 128;
    private static final long THREW = 0x7e57_0000_0000_7e57L;
    private long[] results = new long[EDGES * EDGES * MOST_RESULTS];
    private final List<Expectation> expectations = new ArrayList<>();
    private int cursor;

    private record Expectation(String name, int place, double tolerance) {}

    /** Reports results for the values at two places of the tables. */
    abstract void compute(int first, int second);

    @Override
    public final void run() {
        computePair(getGlobalId());
    }

    private void computePair(int pair) {
        cursor = pair * MOST_RESULTS;
        compute(pair / EDGES, pair % EDGES);
    }

    @NoCL
    private void expect(String name, double tolerance) {
        expectations.add(new Expectation(name, cursor, tolerance));
    }

    final void same(String name, long value) {
        expect(name, 0);
        results[cursor++] = value;
    }

    final void same(String name, boolean value) {
        same(name, value ? 1 : 0);
    }

    final void same(String name, double value) {
        same(name, Double.doubleToLongBits(value));
    }

    final void sameOrThrows(String name, LongSupplier action) {
        long value;
        try {
            value = action.getAsLong();
        } catch (ArithmeticException e) {
            value = THREW;
        } catch (IndexOutOfBoundsException e) {
            value = THREW + 1;
        } catch (IllegalArgumentException | NegativeArraySizeException e) {
            value = THREW + 2;
        }
        same(name, value);
    }

    final void close(String name, double value) {
        expect(name, 1e-13);
        results[cursor++] = Double.doubleToLongBits(value);
    }

    final void close(String name, float value) {
        expect(name, 1e-5);
        results[cursor++] = Double.doubleToLongBits(value);
    }

    final void check() {
        try {
            execute(EDGES * EDGES);
            assertOnDevice(this);
        } finally {
            dispose();
        }
        long[] device = results;
        results = new long[device.length];
        for (int pair = 0; pair < EDGES * EDGES; pair++) {
            computePair(pair);
        }
        assertFalse(expectations.isEmpty());
        assertEquals(List.of(),
                expectations.stream()
                        .filter(e -> !agree(results[e.place()], device[e.place()], e.tolerance()))
                        .map(e -> describe(e, device[e.place()]))
                        .limit(40)
                        .toList());
    }

    private static boolean agree(long expected, long actual, double tolerance) {
        double exact = Double.longBitsToDouble(expected);
        double error = Math.abs(exact - Double.longBitsToDouble(actual));
        return expected == actual
                || tolerance > 0 && Double.isFinite(exact)
                && error <= tolerance * Math.max(1, Math.abs(exact));
    }

    private String describe(Expectation expectation, long actual) {
        int pair = expectation.place() / MOST_RESULTS;
        return String.format("%n%s of edges %d and %d: 0x%x on the JVM, 0x%x on the device",
                expectation.name(), pair / EDGES, pair % EDGES, results[expectation.place()],
                actual);
    }
}
