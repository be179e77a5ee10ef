package sharing;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import bc2cl.Scope;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;
import support.FreshJvm;
import support.Neighbour;

/** Only what a kernel stored comes home, so other threads may work on the elements between. */
@SuppressWarnings("try")
class WriteBackTest {
    /** Too large to be packed with other arrays, and large enough to move in slices. */
    private static final int LENGTH = 1_200_003;

    static final class Cell {
        int value;
    }

    private static int shade(int x) {
        for (int k = 0; k < 200; k++) {
            x = x * 1664525 + 1013904223 ^ x >>> 13;
        }
        return x | 1;
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void twoCallsFillOneImage(Place place) {
        int side = 512;
        place.run(() -> {
            for (int round = 0; round < 4; round++) {
                int[] image = new int[side * side];
                CompletableFuture.allOf(IntStream.of(0, side / 2).mapToObj(left -> Parallel.async(
                    () -> Parallel.forEach(side / 2, side,
                        (x, y) -> image[y * side + left + x] = shade(x + y))))
                        .toArray(CompletableFuture<?>[]::new)).join();
                assertEquals(0, Arrays.stream(image).filter(pixel -> pixel == 0).count());
            }
        });
    }

    static void scatterBesideAThread() {
        int[] order = IntStream.range(0, LENGTH / 2).map(i -> (int) (i * 7919L % (LENGTH / 2)) * 2)
                .toArray();
        byte[] bytes = new byte[LENGTH];
        char[] chars = new char[LENGTH];
        int[] ints = new int[LENGTH];
        double[] doubles = new double[LENGTH];
        int rounds = 4;
        int steps = Neighbour.repeatDuring(() -> {
            bytes[1]++;
            chars[3]++;
            ints[LENGTH / 2]++;
            doubles[LENGTH - 2]++;
        }, () -> IntStream.range(0, rounds).forEach(round -> Parallel.forEach(order.length, i -> {
            bytes[order[i]]++;
            chars[order[i]] = (char) (round + 1);
            ints[order[i]] += 1;
            doubles[order[i]] = round + 1;
        })));
        for (int i = 0; i < LENGTH - 1; i++) {
            int stored = i % 2 == 0 ? rounds : 0;
            assertEquals(i == 1 ? (byte) steps : stored, bytes[i]);
            assertEquals(i == 3 ? (char) steps : stored, chars[i]);
            assertEquals(i == LENGTH / 2 ? steps : stored, ints[i]);
            assertEquals(i == LENGTH - 2 ? steps : stored, doubles[i]);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void aThreadWorksBetweenAScatter(Place place) {
        place.run(WriteBackTest::scatterBesideAThread);
    }

    @Test
    void alsoWhereTheJvmCopiesItsPins() {
        new FreshJvm().options("-Xcheck:jni").run(WriteBackTest.class).assertSuccess();
    }

    @Test
    void alsoThroughWindows() {
        String output = new FreshJvm().options("-Dbc2cl.deviceMemory=1m", "-Dbc2cl.explain=true")
                .run(WriteBackTest.class, "windows").assertSuccess();
        assertTrue(output.contains("passes through windows"), output);
    }

    public static void main(String[] arguments) {
        if (arguments.length == 0) {
            Place.SHARED.run(WriteBackTest::scatterBesideAThread);
            return;
        }
        int[] values = new int[LENGTH];
        Runnable step = () -> values[LENGTH / 2]++;
        int steps = Neighbour.repeatDuring(step, () -> Place.COPIES.run(() -> {
            Parallel.forEach(LENGTH / 2, i -> values[2 * i] = i);
            Parallel.forEach(LENGTH / 2, i -> values[2 * i] += i);
        }));
        assertArrayEquals(IntStream.range(0, LENGTH).map(i -> i == LENGTH / 2 ? steps
                : i % 2 == 0 && i < LENGTH - 1 ? i : 0).toArray(), values);
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void aThreadWorksInTheSameBuffer(Place place) {
        IntBuffer words =
                ByteBuffer.allocateDirect(4 * LENGTH).order(ByteOrder.nativeOrder()).asIntBuffer();
        int steps = Neighbour.repeatDuring(() -> words.put(1001, words.get(1001) + 1),
            () -> place.run(() -> IntStream.range(0, 4).forEach(round ->
                    Parallel.forEach(LENGTH / 2, i -> words.put(2 * i, words.get(2 * i) + 1)))));
        assertEquals(steps, words.get(1001));
        assertEquals(4, words.get(1000));
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void aScopeKeepsWhatJavaWroteElsewhere(Place place) {
        int[] values = new int[1000];
        long[][] rows = new long[3][100];
        Cell[] cells = IntStream.range(0, 10).mapToObj(i -> new Cell()).toArray(Cell[]::new);
        place.run(() -> {
            try (Scope scope = Scope.keep(values, rows, cells)) {
                Parallel.forEach(500, i -> values[i] = 5);
                Parallel.forEach(5, i -> {
                    values[600 + 2 * i] = 6;
                    rows[i % 3][i] = 7;
                    cells[2 * i].value = 8;
                });
                values[601] = 1;
                values[900] = 2;
                rows[0][1] = 3;
                scope.get(rows[1]);
                rows[1][1] = 4;
                cells[1].value = 5;
            }
        });
        assertArrayEquals(new int[] {5, 0, 6, 1, 6, 2},
                IntStream.of(499, 500, 600, 601, 602, 900).map(i -> values[i]).toArray());
        assertArrayEquals(new long[] {7, 3, 0, 7, 0}, Arrays.copyOf(rows[0], 5));
        assertArrayEquals(new long[] {0, 4, 0, 0, 7}, Arrays.copyOf(rows[1], 5));
        assertArrayEquals(new int[] {8, 5, 8, 0, 8, 0, 8, 0, 8, 0},
                Arrays.stream(cells).mapToInt(cell -> cell.value).toArray());
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void andWhereAKernelThrewInsteadOfStoring(Place place) {
        int[] values = new int[1000];
        int[] zeros = new int[values.length];
        place.run(() -> {
            try (Scope scope = Scope.keep(values)) {
                assertThrows(RuntimeException.class,
                    () -> Parallel.forEach(values.length, i -> values[i] = 5 / zeros[i]));
                values[900] = 9;
                scope.get(values);
                assertThrows(RuntimeException.class, () -> Parallel.forEach(values.length, i -> {
                    if (zeros[i] == 0) {
                        throw new IllegalStateException();
                    }
                    values[i] = 5;
                }));
                values[900]++;
            }
        });
        assertEquals(10, values[900]);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void aStoreOfTheOldValueComesHomeToo(Place place) {
        int[] values = new int[1000];
        int[][] rows = new int[2][10];
        place.run(() -> {
            try (Scope scope = Scope.keep(values, rows)) {
                for (int round = 0; round < 3; round++) {
                    Parallel.forEach(10, i -> values[3 * i] = rows[i % 2][i] = 5);
                    scope.get(values);
                    scope.get(rows);
                    assertEquals(5, values[27]);
                    assertEquals(5, rows[1][9]);
                    values[27] = rows[1][9] = 0;
                }
            }
        });
    }
}
