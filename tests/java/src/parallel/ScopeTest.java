package parallel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertFailsWith;

import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.Formatter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Data that stays on the device for several kernels. */
@SuppressWarnings("try")
class ScopeTest {
    private static final int COUNT = 50_000;

    private final int[] a = IntStream.range(0, COUNT).toArray();
    private final int[] b = new int[COUNT];
    private final int[] c = new int[COUNT];

    static final class Cell {
        int value;
        final int[] history = new int[2];
    }

    private static void add(int[] to, int amount) {
        Parallel.forEach(to.length, i -> to[i] += amount);
    }

    private static void copy(int[] from, int[] to) {
        Parallel.forEach(from.length, i -> to[i] = from[i]);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void lambdasKernelsAndReductionsShareArrays(Place place) {
        place.run(() -> {
            try (Scope scope = Scope.keep(a, c).scratch(b)) {
                copy(a, b);
                add(b, 5);
                new Kernel() {
                    @Override
                    public void run() {
                        c[getGlobalId()] = 2 * b[getGlobalId()];
                    }
                }.execute(COUNT);
                assertEquals(2 * (COUNT + 4), Parallel.ints(COUNT, i -> c[i]).max());
                assertEquals(place.hasOwnMemory() ? 0 : 10, c[0]);
            }
        });
        assertArrayEquals(Arrays.stream(a).map(value -> 2 * (value + 5)).toArray(), c);
        assertEquals(place.hasOwnMemory() ? 0 : 5, b[0]);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void putAndGet(Place place) {
        place.run(() -> {
            try (Scope scope = Scope.keep(a)) {
                add(a, 1);
                scope.get(a);
                assertEquals(8, a[7]);
                a[7] = 100;
                scope.put(a);
                add(a, 1);
                copy(a, b);
                assertEquals(101, b[7]);
            }
        });
        assertEquals(101, a[7]);
    }

    @Test
    void aKeptArrayIsSentOnceAndOthersEachTime() {
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(a)) {
                for (int round = 0; round < 2; round++) {
                    Parallel.forEach(COUNT, i -> c[i] = a[i] + b[i]);
                    a[3] += 1000;
                    b[3] += 10;
                }
            }
        });
        assertEquals(13, c[3]);
        assertEquals(2003, a[3]);
    }

    @Test
    void aPrefixSumLeavesAKeptArrayOnTheDevice() {
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(b)) {
                Parallel.ints(COUNT, i -> 1).prefixSum(b);
                assertEquals(0, b[99]);
            }
        });
        assertEquals(100, b[99]);
    }

    @Test
    void anArrayThatIsPartlyWrittenKeepsTheRest() {
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(a)) {
                copy(new int[COUNT - 1], a);
            }
        });
        assertEquals(COUNT - 1, Arrays.stream(a).sum());
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void rowsTogetherAndAlone(Place place) {
        int[][] rows = {a, b, new int[3]};
        place.run(() -> {
            try (Scope scope = Scope.keep(rows)) {
                for (int round = 0; round < 2; round++) {
                    Parallel.forEach(3, 3, (x, y) -> rows[y][x] += 10);
                    add(b, 1);
                    int[][] mixed = {b, c};
                    Parallel.forEach(3, 2, (x, y) -> mixed[y][x] += 100);
                }
            }
        });
        assertArrayEquals(new int[] {22, 222, 2, 20, 200},
                new int[] {a[2], b[2], b[3], rows[2][2], c[2]});
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void objectsTogetherAndAlone(Place place) {
        Cell[] cells = new Cell[100];
        Arrays.setAll(cells, i -> new Cell());
        Cell one = cells[9];
        place.run(() -> {
            try (Scope scope = Scope.keep(a, cells)) {
                for (int round = 0; round < 4; round++) {
                    Parallel.forEach(100, i -> cells[i].history[1] += cells[i].value += i);
                    if (round == 1) {
                        assertEquals(place == Place.POOL ? 18 : 0, one.value);
                        Parallel.forEach(1, i -> one.value += 1000);
                    }
                }
            }
        });
        assertEquals(List.of(1036, 2090, 32), List.of(one.value, one.history[1], cells[8].value));
    }

    @Test
    void objectsThatTwoArraysShareArePutAndGotThroughEither() {
        Cell[] all = Stream.generate(Cell::new).limit(20).toArray(Cell[]::new);
        Cell[] few = Arrays.copyOf(all, 10);
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(all, few)) {
                Parallel.forEach(10, i -> few[i].history[1] = few[i].value += 10);
                scope.get(all);
                assertEquals(List.of(10, 10), List.of(all[3].value, all[3].history[1]));
                Parallel.forEach(20, i -> all[i].history[1] += all[i].value += 1);
                scope.get(few);
                few[3].value = few[3].history[1] = 100;
                scope.put(few);
                Parallel.forEach(20, i -> all[i].history[1] += all[i].value += 1);
            }
        });
        assertEquals(List.of(101, 201, 2, 3),
                List.of(all[3].value, all[3].history[1], all[15].value, all[15].history[1]));
    }

    @Test
    void aPutSparesWhatIsNotItsOwn() {
        Cell[] all = Stream.generate(Cell::new).limit(20).toArray(Cell[]::new);
        Cell[] few = Arrays.copyOf(all, 10);
        int[] named = all[3].history;
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(all, few, named)) {
                Parallel.forEach(20, i -> all[i].history[1] = all[i].value = 5 + few.length
                        + (i < 10 ? few[i].history[0] : 0));
                scope.put(few);
            }
        });
        assertEquals(List.of(0, 0, 15, 15, 15), List.of(all[3].value, all[4].history[1], named[1],
                all[15].value, all[15].history[1]));
    }

    @Test
    void scratchDropsNothingThatAnOuterScopeKeeps() {
        Cell[] all = Stream.generate(Cell::new).limit(20).toArray(Cell[]::new);
        Cell[] few = Arrays.copyOf(all, 10);
        Place.COPIES.run(() -> {
            for (Object kept : List.of(all[3].history, all)) {
                try (Scope outer = Scope.keep(kept); Scope inner = Scope.keep(a).scratch(few)) {
                    Parallel.forEach(10, i -> few[i].history[1] += ++few[i].value);
                }
            }
        });
        assertEquals(List.of(1, 2), List.of(all[3].value, all[3].history[1]));
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void aRowMayBeReplaced(Place place) {
        int[][] rows = {a, b};
        place.run(() -> {
            try (Scope scope = Scope.keep(c, rows)) {
                Parallel.forEach(3, 2, (x, y) -> rows[y][x] += 10);
                scope.get(rows);
                rows[1] = new int[] {7, 7, 7};
                scope.put(rows);
                Parallel.forEach(3, 2, (x, y) -> rows[y][x] += 10);
            }
        });
        assertEquals(List.of(22, 17, 10), List.of(a[2], rows[1][2], b[2]));
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void anOperatorSeesWhatIsKept(Place place) {
        place.run(() -> {
            try (Scope scope = Scope.keep(a, b, c, new int[0][], new int[0])) {
                Parallel.forEach(COUNT, i -> b[i] = -Math.abs(i - 37_777));
                assertEquals(37_777, Parallel.ints(COUNT, i -> i)
                        .reduce(-1, (x, y) -> x < 0 || y >= 0 && b[y] > b[x] ? y : x));
            }
        });
    }

    @Test
    void aKernelThatFallsBackSeesTheResultsSoFar() {
        List<String> warnings = Place.COPIES.warningsOf(() -> {
            try (Scope scope = Scope.keep(a).scratch(b)) {
                copy(a, b);
                Parallel.forEach(COUNT,
                    i -> a[i] = new Formatter().format("%d", b[i]).toString().length());
                add(a, 1);
            }
        });
        assertEquals(1, warnings.size());
        assertEquals(6, a[COUNT - 1]);
    }

    @Test
    void aKernelInExplicitModeSeesThemToo() {
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                b[getGlobalId()] = a[getGlobalId()];
            }
        };
        kernel.setExplicit(true);
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(a)) {
                add(a, 4);
                kernel.execute(COUNT).get(b);
            }
        });
        assertArrayEquals(a, b);
        assertEquals(4, b[0]);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void aFaultLosesNothing(Place place) {
        place.run(() -> assertFailsWith(ArrayIndexOutOfBoundsException.class, () -> {
            try (Scope scope = Scope.keep(a, b)) {
                add(a, 3);
                Arrays.fill(b, -1);
                copy(new int[COUNT + 1], b);
            }
        }));
        assertEquals(3, a[0]);
        assertTrue(Arrays.stream(b).allMatch(value -> value == 0 || value == -1));
    }

    @Test
    void scopesNest() {
        Place.COPIES.run(() -> {
            try (Scope outer = Scope.keep(a)) {
                try (Scope inner = Scope.keep(b, a)) {
                    add(a, 1);
                    copy(a, b);
                    assertThrows(IllegalStateException.class, outer::close);
                }
                assertEquals(List.of(1, 1), List.of(a[0], b[0]));
                try (Scope inner = Scope.keep(c).scratch(a)) {
                    add(a, 1);
                    add(b, 5);
                }
                assertEquals(List.of(1, 6), List.of(a[0], b[0]));
            }
        });
        assertEquals(2, a[0]);
    }

    @Test
    void misuseIsRefusedAndLosesNothing() {
        Place.COPIES.run(() -> {
            Scope scope = Scope.keep(a);
            add(a, 1);
            assertThrows(IllegalArgumentException.class, () -> scope.get(b));
            assertThrows(IllegalArgumentException.class, () -> Scope.keep(b, "text"));
            assertThrows(IllegalArgumentException.class, () -> Scope.keep(b).scratch(null));
            assertFailsWith(IllegalStateException.class,
                () -> CompletableFuture.runAsync(scope::close, task -> new Thread(task).start())
                        .join());
            scope.close();
            scope.close();
            assertEquals(1, a[0]);
            assertThrows(IllegalStateException.class, () -> scope.get(a));
            assertThrows(IllegalStateException.class, () -> scope.put(a));
            assertThrows(IllegalStateException.class, () -> scope.scratch(b));
        });
    }

    @Test
    void shortsAndObjectsStayInExplicitModeOnceTheyAreNamed() {
        short[] shorts = new short[10];
        Cell[] cells = new Cell[10];
        Arrays.setAll(cells, i -> new Cell());
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                shorts[getGlobalId()]++;
                cells[getGlobalId()].value++;
            }
        };
        kernel.setExplicit(true);
        Place.COPIES.run(() -> {
            kernel.execute(10);
            assertEquals(List.of(1, 1), List.of((int) shorts[4], cells[4].value));
            kernel.put(shorts).put(cells).execute(10).execute(10);
            assertEquals(List.of(1, 1), List.of((int) shorts[4], cells[4].value));
            kernel.get(shorts).get(cells);
            assertEquals(List.of(3, 3), List.of((int) shorts[4], cells[4].value));
            cells[4].value = 50;
            kernel.put(cells).execute(10);
            Cell replaced = cells[5];
            cells[5] = new Cell();
            kernel.execute(10).get(cells);
            assertEquals(List.of(52, 4, 1),
                    List.of(cells[4].value, replaced.value, cells[5].value));
        });
    }
}
