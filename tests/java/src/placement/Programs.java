package placement;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static placement.Explanations.ON_DEVICE;
import static placement.Explanations.assertHave;
import static placement.Explanations.assertLack;
import static placement.Explanations.have;
import static placement.Explanations.repeat;

import bc2cl.FastMath;
import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.Kernel;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.AparapiKernelFailedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Programs that name no device. Each needs a JVM to itself, and checks itself. */
@SuppressWarnings("try")
enum Programs {
    SMALL_CALLS(Programs::smallCalls),
    HOT_CALLS(Programs::hotCalls),
    HOT_SORTS(Programs::hotSorts),
    HOT_FILTERS(Programs::hotFilters),
    LONG_CALL(Programs::longCall),
    INEXACT_CALLS(Programs::inexactCalls),
    INEXACT_PARTNERS(Programs::inexactPartners),
    HEAVY_INEXACT_CALLS(Programs::heavyInexactCalls),
    KEPT_ARRAYS(Programs::keptArrays),
    PUT_AFTER_A_CALL(Programs::putAfterACall),
    NO_DRIVER(Programs::noDriver),
    EXIT_WHILE_STARTING(() -> exitOnce("the drivers are starting")),
    EXIT_WHILE_BUILDING(() -> exitOnce("its program is being built"));

    static final int EXIT_STATUS = 7;

    private static final String TIMED_ON_DEVICE = ON_DEVICE + ".*(being timed|proved faster)";
    private static final int LARGE = 1 << 14;

    private final Runnable program;

    Programs(Runnable program) {
        this.program = program;
    }

    @FastMath
    private static final class Hasty {
        static void run(float[] values) {
            Parallel.forEach(values.length, i -> values[i] = values[i] * values[i] + 1);
        }
    }

    /** Its initialiser may not run before a work-item reaches it. */
    private static final class Late {
        static final double SCALE = Integer.getInteger("scale", 2);
    }

    public static void main(String[] arguments) {
        Explanations.collect();
        valueOf(arguments[0]).program.run();
    }

    /** A device with memory of its own is tried after milliseconds, and shows a lost transfer. */
    private static void useCopies() {
        OpenCLDevice.listDevices(null).forEach(device -> device.setSharedMemory(false));
    }

    private static int stir(int value, int rounds) {
        int result = value;
        for (int round = 0; round < rounds; round++) {
            result = (result ^ result >>> 7) * 31 + 1;
        }
        return result;
    }

    private static boolean hasLoaded(String library) {
        try {
            return Files.readString(Path.of("/proc/self/maps")).contains(library);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Thread slowly() {
        LockSupport.parkNanos(10_000_000);
        return Thread.currentThread();
    }

    private static void smallCalls() {
        int[] squares = new int[100];
        Parallel.forEach(10, 10, (x, y) -> squares[10 * y + x] += (10 * y + x) * (10 * y + x));
        assertEquals(328_350, Parallel.ints(100, i -> squares[i]).sum());
        Parallel.ints(100, i -> squares[i]).prefixSum(squares);
        assertEquals(328_350, squares[99]);
        Parallel.forEach(0, i -> squares[-1] = 0);
        Exception failure = assertThrows(AparapiKernelFailedException.class,
            () -> Parallel.forEach(101, i -> squares[i] = 0));
        assertTrue(failure.getMessage().contains("failed at index 100"), failure.getMessage());
        assertInstanceOf(ArrayIndexOutOfBoundsException.class, failure.getCause());
        assertHave(100, "since it has too few indices.*\n    at placement.Programs.smallCalls");
        assertEquals(49_995_000, Plain.sumOfIndices(10_000));
        assertFalse(hasLoaded("bc2cl_jni"));

        Thread[] threads = new Thread[50];
        Runnable call = () -> Parallel.forEach(50, i -> threads[i] = Thread.currentThread());
        repeat(call, () -> have(50, "in the calling thread"));
        assertFalse(hasLoaded("libOpenCL"));
        Parallel.forEach(2, i -> threads[i] = slowly());
        assertHave(2, "on the thread pool");
        Parallel.forEach(40, 1, (x, y) -> threads[x] = slowly());
        assertHave(40, "on the thread pool");

        assertTrue(new Kernel() {
            @Override
            public void run() {
                squares[0] = 1;
            }
        }.execute(1).isRunningCL());
        assertTrue(hasLoaded("libOpenCL"));
    }

    private static void hotCalls() {
        useCopies();
        int count = 5000;
        int[] values = IntStream.range(0, count).toArray();
        int[] expected = values.clone();
        repeat(() -> {
            Parallel.forEach(count, i -> values[i] = stir(values[i], 100));
            Arrays.setAll(expected, i -> stir(expected[i], 100));
            assertArrayEquals(expected, values);
        }, () -> have(count, ON_DEVICE) && have(count, "proved faster"));
        assertHave(count, "its program is being built");

        int terms = 300_000;
        float[] first = {Float.NaN};
        repeat(() -> {
            float sum = Parallel.floats(terms, i -> 1f / stir(i, 10)).sum();
            first[0] = Float.isNaN(first[0]) ? sum : first[0];
            assertEquals(first[0], sum);
        }, () -> have(terms, TIMED_ON_DEVICE));
        assertHave(terms, "ran on the thread pool");
    }

    /** A sort has several steps, which find their programs built one after another. */
    private static void hotSorts() {
        useCopies();
        int count = 50_000;
        int[] keys = IntStream.range(0, count).map(i -> stir(i, 5) % 60_000).toArray();
        int[] sorted = Arrays.stream(keys).sorted().toArray();
        repeat(() -> {
            int[] copy = keys.clone();
            Parallel.sort(copy);
            assertArrayEquals(sorted, copy);
        }, () -> have(count, TIMED_ON_DEVICE));
    }

    private static void hotFilters() {
        useCopies();
        int count = 50_000;
        int[] keys = IntStream.range(0, count).map(i -> stir(i, 5)).toArray();
        int[] even = Arrays.stream(keys).filter(key -> key % 2 == 0).toArray();
        repeat(() -> {
            int[] passed = new int[even.length];
            Parallel.filter(count, i -> keys[i] % 2 == 0, (i, place) -> passed[place] = keys[i]);
            assertArrayEquals(even, passed);
        }, () -> have(count, TIMED_ON_DEVICE));
    }

    /** Interpreted, each call would take a minute or more. */
    private static void longCall() {
        useCopies();
        int width = 2000;
        int height = 2001;
        int[] values = new int[width * height];
        for (int rounds : new int[] {0, 1000}) { // the short call does not hide the long one
            Parallel.forEach(values.length,
                i -> values[i] += rounds > 0 ? stir(i % 100, rounds) : 0);
        }
        assertHave(values.length, ON_DEVICE + ".*took the rest");
        Parallel.forEach(width, height - 1,
            (x, y) -> values[y * width + x] += 2 * stir(x % 100, 1000));
        assertHave(width * (height - 1), ON_DEVICE + ".*took the rest");
        int[] once = IntStream.range(0, 100).map(i -> stir(i, 1000)).toArray();
        assertTrue(IntStream.range(0, values.length)
                .allMatch(i -> values[i] == (i / width < height - 1 ? 3 : 1) * once[i % 100]));
        int terms = 3_000_000;
        assertEquals(Arrays.stream(once).sum() * (terms / 100),
                Parallel.ints(terms, i -> stir(i % 100, 1000)).sum());
        assertHave(terms, ON_DEVICE + ".*took the rest");
    }

    private static double[] map(int count, DoubleUnaryOperator function) {
        double[] results = new double[count];
        Parallel.forEach(count, i -> results[i] = function.applyAsDouble(i));
        return results;
    }

    private static void mapRows(double[][] rows, DoubleUnaryOperator function) {
        Parallel.forEach(rows[0].length, rows.length,
            (x, y) -> rows[y][x] = function.applyAsDouble(rows[y][x]));
    }

    private static void inexactCalls() {
        map(LARGE + 1, StrictMath::sin);
        assertLack(LARGE + 1, "other bits");
        map(LARGE, Math::sin);
        assertHave(LARGE, ON_DEVICE + ".*other bits");
        mapRows(new double[200][200], value -> value + 1);
        assertLack(200 * 200, "other bits");
        mapRows(new double[200][200], Math::cos);
        assertHave(200 * 200, ON_DEVICE + ".*other bits");
        double[][] rows = new double[300][100];
        for (int call = 0; call < 2; call++) {
            assertLack(300 * 100, ON_DEVICE);
            Parallel.forEach(100, 300, (x, y) -> rows[y][x] = y == 1 ? Late.SCALE : Math.sin(x));
        }
        assertHave(300 * 100, ON_DEVICE + ".*other bits");
        Hasty.run(new float[2 * LARGE]);
        assertHave(2 * LARGE, ON_DEVICE + ".*other bits");

        useCopies();
        double[] sines = IntStream.range(0, LARGE - 1).mapToDouble(Math::sin).toArray();
        repeat(() -> assertArrayEquals(sines, map(LARGE - 1, Math::sin)),
            () -> have(LARGE - 1, "timing must not decide"));
        assertLack(LARGE - 1, ON_DEVICE);

        assertEquals(3 * LARGE - 1, Parallel.count(3 * LARGE, i -> Math.log(i) >= 0));
        assertTrue(Explanations.haveGroupForm());

        double[] kept = new double[3];
        try (Scope scope = Scope.keep(kept)) {
            Parallel.forEach(3, i -> kept[i] = Math.exp(i));
        }
        assertHave(3, ON_DEVICE + ".*other bits");
        assertEquals(1, kept[0]);
    }

    /** The values' function is exact, and has been found so by an earlier call. */
    private static void inexactPartners() {
        IntUnaryOperator one = i -> 1;
        assertEquals(LARGE, Parallel.ints(LARGE, one).sum());
        assertLack(LARGE, "other bits");
        assertEquals(1, Parallel.ints(LARGE + 1, one).reduce(0, (a, b) -> (int) Math.hypot(a, b)));
        assertHave(LARGE + 1, "ran on .*other bits");
        int[] counts = new int[2];
        Parallel.ints(2 * LARGE, one).sumByKey(i -> Math.log(i) < 1 ? 0 : 1, counts);
        assertArrayEquals(new int[] {3, 2 * LARGE - 3}, counts);
        assertHave(2 * LARGE, ON_DEVICE + ".*other bits");
    }

    /** A helper in another class than the lambdas that call it. */
    private static final class Series {
        static double sum(double x, int terms) {
            double sum = 0;
            for (int term = 0; term < terms; term++) {
                sum += Math.exp(-x * term);
            }
            return sum;
        }
    }

    private static void heavyInexactCalls() {
        double[] sums = new double[2000];
        for (int count : new int[] {1000, 1024}) {
            Parallel.forEach(count, i -> sums[i] = Series.sum(1 + i, 100));
        }
        assertLack(1000, ON_DEVICE);
        assertHave(1024, ON_DEVICE + ".*other bits");
        assertEquals(1 / (1 - 1 / Math.E), sums[0], 1e-12);

        assertEquals(5000, Parallel.count(5000, i -> Series.sum(1 + i, sums.length) >= 1));
        assertHave(5000, ON_DEVICE + ".*other bits");

        Parallel.forEach(2000, i -> sums[i] = Math.exp(i) + Math.exp(-i));
        assertLack(2000, ON_DEVICE);
        Parallel.forEach(3000, i -> sums[i % 2000] = stir(i % 2000, sums.length));
        assertLack(3000, "other bits");
    }

    /** Each function reaches the device at a time of its own, and until then brings all home. */
    private static void keptArrays() {
        useCopies();
        int count = 4000;
        int half = count / 2;
        int[] values = IntStream.range(0, count).toArray();
        int[] next = new int[count];
        int[] expected = values.clone();
        try (Scope scope = Scope.keep(values).scratch(next)) {
            Runnable step = () -> {
                Parallel.forEach(count, i -> next[i] = stir(values[(i + 1) % count], 100));
                CompletableFuture<Void> upper = Parallel.async(
                    () -> Parallel.forEach(half, i -> values[half + i] += next[half + i]));
                Parallel.forEach(half, i -> values[i] += next[i]);
                upper.join();
                Parallel.forEach(1, i -> values[7]++);

                int[] old = expected.clone();
                Arrays.setAll(expected, i -> old[i] + stir(old[(i + 1) % count], 100));
                expected[7]++;
                assertEquals(Arrays.stream(expected).sum(),
                        Parallel.ints(count, i -> values[i]).sum());
                if (expected[0] % 8 == 0) {
                    scope.get(values);
                    assertArrayEquals(expected, values);
                    values[3] = --expected[3];
                    scope.put(values);
                }
            };
            repeat(step, () -> have(1, ON_DEVICE + ".*a scope keeps arrays there"));
            IntStream.range(0, 100).forEach(more -> step.run());
        }
        assertArrayEquals(expected, values);
        assertHave(1, "in the calling thread");
        assertHave(half, ON_DEVICE);
    }

    /** The inexact call takes the array to the device at once, and the others are not yet built. */
    private static void putAfterACall() {
        useCopies();
        double[] kept = new double[10];
        int[] other = {1, 2, 3};
        try (Scope scope = Scope.keep(kept)) {
            Parallel.forEach(kept.length, i -> kept[i] = Math.exp(i));
            Arrays.fill(kept, 7);
            Parallel.forEach(3, i -> other[i]++);
            Parallel.forEach(2, i -> {
                if (other[i]++ < 0) {
                    System.out.println(kept[i]);
                }
            });
            scope.put(kept);
        }
        assertHave(3, "its program is being built");
        assertHave(2, ON_DEVICE);
        assertArrayEquals(new int[] {3, 4, 4}, other);
        assertTrue(Arrays.stream(kept).allMatch(value -> value == 7), Arrays.toString(kept));
    }

    private static void noDriver() {
        int[] values = new int[5000];
        repeat(() -> Parallel.forEach(values.length, i -> values[i] = stir(i, 100)),
            () -> have(values.length, "there is no OpenCL device"));
        assertEquals(stir(7, 100), values[7]);
        assertEquals(Math.sin(7), map(LARGE, Math::sin)[7]);
    }

    private static void exitOnce(String explanation) {
        int[] values = new int[5000];
        Runnable call = () -> Parallel.forEach(values.length, i -> values[i] = stir(i, 100));
        repeat(call, () -> have(values.length, explanation));
        long end = System.nanoTime() + Long.getLong("lingerMillis") * 1_000_000;
        repeat(call, () -> System.nanoTime() > end);
        System.exit(EXIT_STATUS);
    }
}
