package parallel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertExact;

import bc2cl.FastMath;
import bc2cl.Parallel;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.Arrays;
import java.util.Formatter;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import support.FreshJvm;

/** Loops whose bodies are lambdas and method references. */
class ForEachTest {
    private static final int[] SQUARES = new int[500];

    private final long[] cubes = new long[500];

    static final class Body {
        float position;
        float speed;
    }

    @FastMath
    static final class Hasty {
        static void run(float[] a, float[] b, float[] c) {
            Parallel.forEach(c.length, i -> c[i] = a[i] * a[i] + b[i]);
        }
    }

    private static void square(int i) {
        SQUARES[i] = i * i;
    }

    private void cube(int i) {
        cubes[i] = (long) i * i * i;
    }

    private static void scale(float[] from, float[] to, float factor) {
        Parallel.forEach(from.length, i -> to[i] = from[i] * factor);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void eachCallHasItsOwnCaptures(Place place) {
        place.run(() -> {
            for (int count : new int[] {0, 1, 1009, 100_003}) {
                float[] from = new float[count];
                float[] expected = new float[count];
                for (int i = 0; i < count; i++) {
                    from[i] = i / 7f;
                    expected[i] = from[i] * count;
                }
                float[] to = new float[count];
                scale(from, to, count);
                assertExact(expected, to, "to");
                scale(from, from, count);
                assertExact(expected, from, "in place");
            }
        });
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void twoAndThreeDimensions(Place place) {
        int[][] plane = new int[13][37];
        int[] space = new int[5 * 7 * 11];
        place.run(() -> {
            Parallel.forEach(37, 13, (x, y) -> plane[y][x] += 100 * y + x);
            Parallel.forEach(11, 7, 5,
                (x, y, z) -> space[(z * 7 + y) * 11 + x] += x + 11 * y + 77 * z);
        });
        for (int y = 0; y < plane.length; y++) {
            assertArrayEquals(IntStream.range(100 * y, 100 * y + 37).toArray(), plane[y]);
        }
        assertArrayEquals(IntStream.range(0, space.length).toArray(), space);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void methodReferencesAndClasses(Place place) {
        Arrays.fill(SQUARES, -1);
        AtomicInteger total = new AtomicInteger();
        int[] doubles = new int[500];
        place.run(() -> {
            Parallel.forEach(500, ForEachTest::square);
            Parallel.forEach(500, this::cube);
            Parallel.forEach(500, total::addAndGet);
            Parallel.forEach(500, new IntConsumer() {
                @Override
                public void accept(int i) {
                    doubles[i] = 2 * i;
                }
            });
        });
        assertArrayEquals(IntStream.range(0, 500).map(i -> i * i).toArray(), SQUARES);
        assertEquals(499L * 499 * 499, cubes[499]);
        assertEquals(499 * 250, total.get());
        assertEquals(998, doubles[499]);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void objectsAreChangedInPlace(Place place) {
        Body[] bodies = new Body[300];
        Arrays.setAll(bodies, i -> new Body());
        place.run(() -> {
            for (int step = 1; step <= 3; step++) {
                bodies[7].speed = step;
                Parallel.forEach(bodies.length, i -> bodies[i].position += bodies[i].speed);
                System.gc();
            }
        });
        assertEquals(6, bodies[7].position);
        assertEquals(0, bodies[8].position);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void aFaultNamesTheIndexAndTheLine(Place place) {
        int[] values = new int[100];
        place.run(() -> {
            Throwable thrown = assertThrows(AparapiKernelFailedException.class,
                () -> Parallel.forEach(101, i -> values[i] = 1));
            assertTrue(thrown.getMessage().startsWith(
                    "A lambda in parallel.ForEachTest failed at index 100: "), thrown.getMessage());
            assertEquals(ArrayIndexOutOfBoundsException.class, thrown.getCause().getClass());
            assertEquals("ForEachTest.java", thrown.getCause().getStackTrace()[0].getFileName());
        });
    }

    @Test
    void aLambdaThatCannotBeTranslatedRunsInJavaAndAffectsNoOther() {
        int[] lengths = new int[200];
        List<String> warnings = Place.COPIES.warningsOf(() -> {
            for (int round = 0; round < 2; round++) {
                Parallel.forEach(200,
                    i -> lengths[i] += new Formatter().format("%d", i).toString().length());
                Parallel.forEach(200, i -> lengths[i] *= 10);
            }
        });
        assertEquals(330, lengths[199]);
        assertEquals(1, warnings.size(), warnings.toString());
        assertTrue(warnings.get(0).matches("(?s)A lambda in parallel.ForEachTest falls back: "
                + ".*ForEachTest.java:\\d+.*"), warnings.get(0));
    }

    @Test
    void aLoopInsideAnotherRunsInJava() {
        int[] cells = new int[400_000];
        List<String> warnings = Place.COPIES.warningsOf(() -> Parallel.forEach(400, x -> {
            int total = Parallel.ints(2, i -> i).sum();
            Parallel.forEach(1000, y -> cells[y * 400 + x] += total);
        }));
        assertEquals(cells.length, Arrays.stream(cells).sum());
        assertEquals(1, warnings.size(), warnings.toString());
        assertTrue(warnings.get(0).contains("instead: write the inner loop as a plain one"));
        assertFalse(warnings.get(0).contains("bc2cl.internal.context"), warnings.get(0));
    }

    /** Large enough for every thread of the pool to get a part. */
    static final class Table {
        static final double[] VALUES = new double[1 << 21];

        static {
            Parallel.forEach(VALUES.length, i -> VALUES[i] = Math.cbrt(i));
        }

        public static void main(String[] arguments) {
            System.out.println(VALUES[27]);
        }
    }

    @Test
    void aStaticInitialiserMayUseThePool() {
        assertEquals("3.0\n", new FreshJvm().limit(60)
                .options("-Dbc2cl.device=jtp", "-XX:ActiveProcessorCount=4").run(Table.class)
                .assertSuccess());
    }

    @Test
    void fastMathHoldsForTheLambdasOfAClass() {
        float[] a = {1 + 0x1p-12f};
        float[] b = {-1};
        float[] c = new float[1];
        Place.SHARED.run(() -> Hasty.run(a, b, c));
        assertEquals(Math.fma(a[0], a[0], b[0]), c[0]);
        Place.SHARED.run(() -> Parallel.forEach(1, i -> c[i] = a[i] * a[i] + b[i]));
        assertEquals(0x1p-11f, c[0]);
    }

    @Test
    void badArguments() {
        assertThrows(IllegalArgumentException.class, () -> Parallel.forEach(-1, i -> square(i)));
        assertThrows(IllegalArgumentException.class,
            () -> Parallel.forEach(0, -1, (x, y) -> square(x)));
        int most = Integer.MAX_VALUE;
        assertThrows(IllegalArgumentException.class,
            () -> Parallel.forEach(most, most, 2, (x, y, z) -> square(x)));
        assertThrows(NullPointerException.class, () -> Parallel.forEach(0, null));
    }
}
