package exits;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import com.aparapi.Kernel;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;
import support.FreshJvm;

/** Updates before a side exit, which the translator moves below it to need no undo. */
class PostponedStoresTest {
    private static final int N = 1000;
    private static final String UNDO = "Side exits: one may follow an effect";
    private static final String REPLAY = "Side exits: the JVM runs";

    static final class Data {
        final int[] ints = IntStream.range(0, 2 * N).toArray();
        final byte[] bytes = new byte[N];
        final int[] places = IntStream.range(0, N).map(i -> 2 * i + i % 3 % 2).toArray();
    }

    private static void visitIf(boolean isRare, int i) {
        if (isRare) {
            Jvm.visit(i);
        }
    }

    private static final List<Function<Data, IntConsumer>> POSTPONED = List.of(
        data -> i -> {
            data.bytes[i] += i;
            data.ints[i] += data.bytes[i];
            visitIf(data.ints[i] == 256, i);
        },
        data -> i -> {
            data.ints[2 * i] += 5;
            data.ints[2 * i + 1] *= 3;
            data.ints[data.places[i]]--;
            visitIf(data.ints[2 * i] % 100 == 4, i);
        },
        data -> i -> {
            if (i % 2 == 0) {
                data.ints[i]++;
                for (int k = 0; k < i % 7; k++) {
                    if (data.ints[i] + k == 105) {
                        Jvm.visit(i);
                    } else if (k == 4) {
                        return;
                    }
                }
                data.ints[i] *= 2;
            }
        });

    private static final List<Function<Data, IntConsumer>> UNDONE = List.of(
        data -> i -> {
            if (i % 2 == 0) {
                data.ints[i]++;
            }
            visitIf(i % 250 == 0, i);
        },
        data -> i -> {
            data.ints[i]++;
            Jvm.visitIfNegative(data.ints, i);
            visitIf(i == 7, i);
        });

    @BeforeEach
    void forgetVisitors() {
        Jvm.takeVisitors();
    }

    private static void assertSameAsLoop(Place place, Function<Data, IntConsumer> body) {
        Data expected = new Data();
        IntStream.range(0, N).forEach(body.apply(expected));
        List<Integer> visitors = Jvm.takeVisitors();
        assertFalse(visitors.isEmpty());
        Data actual = new Data();
        place.run(() -> Parallel.forEach(N, body.apply(actual)));
        assertEquals(visitors, Jvm.takeVisitors());
        assertArrayEquals(expected.ints, actual.ints);
        assertArrayEquals(expected.bytes, actual.bytes);
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void eachStoreHappensOnceAndLaterLoadsSeeIt(Place place) {
        POSTPONED.forEach(body -> assertSameAsLoop(place, body));
        UNDONE.forEach(body -> assertSameAsLoop(place, body));
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void aCheckThatFailsComesAfterTheStore(Place place) {
        int[] counts = new int[N];
        int[] tooShort = new int[N - 1];
        Throwable thrown = assertThrows(RuntimeException.class,
            () -> place.run(() -> Parallel.forEach(N, i -> {
                counts[i]++;
                visitIf(tooShort[i] < 0, i);
            }))).getCause();
        assertEquals(ArrayIndexOutOfBoundsException.class, thrown.getClass());
        assertEquals(1, counts[N - 1]);
    }

    static final class Cell {
        int count = 100;
    }

    /** An object that outlives the inner call makes its exceptions pass through the caller. */
    private static void countAtBottom(Cell cell, int depth, int i) {
        if (depth == 0) {
            cell.count++;
            return;
        }
        Cell own = new Cell();
        own.count = depth;
        countAtBottom(cell, depth - 1, i);
        own.count += i;
        if (i == 5 && own.count == 6) {
            Jvm.visit(i);
        }
    }

    @Test
    void anExitInARecursionThatCatches() {
        Cell[] cells = Stream.generate(Cell::new).limit(64).toArray(Cell[]::new);
        Place.SHARED.run(() -> Parallel.forEach(cells.length, i -> {
            int depth;
            try {
                depth = 100 / i % 3;
            } catch (ArithmeticException first) {
                depth = 0;
            }
            countAtBottom(cells[i], i == 9 ? 300 : depth, i);
        }));
        assertEquals(List.of(101), Stream.of(cells).map(cell -> cell.count).distinct().toList());
        assertEquals(List.of(5), Jvm.takeVisitors());
    }

    record Point(int x, int y) { }

    /** From the second pass on, a point's handle stays the same and only its fields change. */
    static final class Steps extends Kernel {
        final Point[] points =
                Stream.generate(() -> new Point(0, 0)).limit(64).toArray(Point[]::new);

        @Override
        public void run() {
            int i = getGlobalId();
            points[i] = new Point(points[i].x + 1, points[i].y + 10);
            visitIf(i == 5 && getPassId() == 1, i);
        }
    }

    @Test
    void aNewRecordIsPostponedWithItsFields() {
        Steps kernel = new Steps();
        Place.SHARED.run(() -> kernel.execute(kernel.points.length, 3));
        assertEquals(List.of(new Point(3, 30)), Stream.of(kernel.points).distinct().toList());
        assertEquals(List.of(5), Jvm.takeVisitors());
    }

    static final class Explained {
        public static void main(String[] arguments) {
            (Boolean.getBoolean("undone") ? UNDONE : POSTPONED)
                    .forEach(body -> Parallel.forEach(N, body.apply(new Data())));
        }
    }

    private static String explain(String option) {
        return new FreshJvm().options("-Dbc2cl.explain=true", option).run(Explained.class)
                .assertSuccess();
    }

    @Test
    void onlyTheOthersNeedAnUndo() {
        String postponed = explain("-Dundone=false");
        assertTrue(postponed.contains(REPLAY) && !postponed.contains(UNDO), postponed);
        assertTrue(postponed.contains("Still checked: ArrayIndexOutOfBoundsException"), postponed);
        String undone = explain("-Dundone=true");
        assertTrue(undone.contains(UNDO) && !undone.contains(REPLAY), undone);
    }

    @Test
    void theChecksOnTheWayCanStillBeTurnedOff() {
        String output = explain("-Dbc2cl.checks=false");
        assertFalse(output.contains("Still checked"), output);
    }
}
