package parallel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import bc2cl.Scope;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import support.FreshJvm;

/** A scope that is given an object or a buffer, or rows on a device that shares memory. */
@SuppressWarnings("try")
class KeptObjectTest {
    private static final int COUNT = 100;

    record Layer(int[] weights) {}

    static final class Counter {
        int total;
    }

    static class Base {
        final int[] inherited = new int[COUNT];
    }

    static final class Model extends Base {
        static final int[] SHARED = new int[COUNT];

        final Layer[] layers = {new Layer(new int[COUNT]), new Layer(new int[COUNT])};
        final List<int[]> listed = new ArrayList<>(List.of(new int[COUNT]));
        final Map<String, int[][]> mapped = Map.of("rows", new int[2][COUNT]);
        final Model itself = this;
        final Thread owner = Thread.currentThread();
        int step = 1;

        List<int[]> arrays() {
            return List.of(inherited, layers[0].weights, layers[1].weights, listed.get(0),
                    mapped.get("rows")[1]);
        }

        void advance(int[] array) {
            Parallel.forEach(COUNT, i -> array[i] += step);
        }

        List<Integer> firsts() {
            return arrays().stream().map(array -> array[0]).toList();
        }
    }

    private static void add(IntBuffer to, int amount) {
        Parallel.forEach(to.limit(), i -> to.put(i, to.get(i) + amount));
    }

    private static IntBuffer bufferOf(String kind) {
        return kind.equals("heap") ? IntBuffer.allocate(COUNT)
                : ByteBuffer.allocateDirect(4 * COUNT).order(kind.equals("big")
                        ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void keptObjectsHaveTheirIdentityHashes(Place place) {
        Counter[] counters = new Counter[COUNT];
        Arrays.setAll(counters, i -> new Counter());
        place.run(() -> {
            try (Scope scope = Scope.keep(counters)) {
                for (int round = 0; round < 3; round++) {
                    Parallel.forEach(COUNT, i -> counters[i].total += counters[i].hashCode());
                }
            }
        });
        for (Counter counter : counters) {
            assertEquals(3 * counter.hashCode(), counter.total);
        }
    }

    @Test
    void theArraysOfAnObjectStayAndItsFieldsTravel() {
        Model model = new Model();
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(model)) {
                model.arrays().forEach(model::advance);
                model.step = 10;
                model.arrays().forEach(model::advance);
                model.advance(Model.SHARED);
                assertEquals(List.of(0, 0, 0, 0, 0), model.firsts());
                assertEquals(10, Model.SHARED[0]);
            }
        });
        assertEquals(List.of(11, 11, 11, 11, 11), model.firsts());
    }

    @Test
    void putAndGetTakeAnyPartOfIt() {
        Model model = new Model();
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(model)) {
                model.arrays().forEach(model::advance);
                scope.get(model.layers[1]);
                assertEquals(List.of(0, 0, 1, 0, 0), model.firsts());
                scope.get(model.layers);
                assertEquals(List.of(0, 1, 1, 0, 0), model.firsts());
                scope.get(model);
                model.arrays().forEach(array -> array[0] += 100);
                scope.put(model);
                model.arrays().forEach(model::advance);
                assertThrows(IllegalArgumentException.class, () -> scope.get(new Model()));
            }
        });
        assertEquals(List.of(102, 102, 102, 102, 102), model.firsts());
    }

    @Test
    @SuppressWarnings("serial")
    void anArrayOfObjectsOrASubclassOfAListServesToo() {
        Model model = new Model();
        List<int[]> subclassed = new ArrayList<>(model.listed) {};
        Object[] mixed = {model.inherited, model.mapped};
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(model.layers, subclassed, mixed)) {
                model.arrays().forEach(model::advance);
                scope.get(model.layers[0]);
                assertEquals(List.of(0, 1, 0, 0, 0), model.firsts());
                scope.get(mixed);
                assertEquals(List.of(1, 1, 0, 0, 1), model.firsts());
                model.layers[1].weights[0] = 100;
                scope.put(model.layers);
                model.arrays().forEach(model::advance);
            }
        });
        assertEquals(List.of(2, 2, 101, 2, 2), model.firsts());
    }

    @Test
    void theArraysOfManyObjectsStayAsAWhole() {
        Layer[] many = new Layer[20_000];
        Arrays.setAll(many, i -> new Layer(new int[1]));
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(many)) {
                Parallel.forEach(many.length, i -> many[i].weights[0] = i);
                assertEquals(0, many[9].weights[0]);
                assertThrows(IllegalArgumentException.class, () -> scope.get(many[9]));
                Scope.keep(new int[0]).scratch(Arrays.copyOf(many, 10)).close();
            }
        });
        assertEquals(9, many[9].weights[0]);
    }

    @Test
    void anArrayThatItGainsLaterTravels() {
        Model model = new Model();
        int[] first = model.listed.get(0);
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(model)) {
                model.advance(first);
                model.listed.set(0, new int[COUNT]);
                model.advance(model.listed.get(0));
                assertEquals(List.of(0, 1), List.of(first[0], model.listed.get(0)[0]));
            }
        });
        assertEquals(1, first[0]);
    }

    /** Keeps a model before anything else has loaded the native library. */
    public static void main(String[] arguments) {
        Model model = new Model();
        try (Scope scope = Scope.keep(model)) {
            model.advance(model.inherited);
            scope.get(model.inherited);
            assertEquals(1, model.inherited[0]);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Dbc2cl.strict=true", "-Dos.arch=unknown"})
    void itMayComeFirstOrHaveNoNativeLibrary(String option) {
        new FreshJvm().options(option, "-Dbc2cl.device=best").run(KeptObjectTest.class)
                .assertSuccess();
    }

    @Test
    void anObjectWithoutArraysIsRefused() {
        String message = assertThrows(IllegalArgumentException.class, () -> Scope.keep(List.of(1)))
                .getMessage();
        assertTrue(message.contains("leads to none"), message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"heap", "big", "little"})
    void aBufferStays(String kind) {
        IntBuffer buffer = bufferOf(kind);
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(buffer)) {
                add(buffer, 1);
                add(buffer.duplicate(), 2);
                assertEquals(0, buffer.get(7));
                scope.get(buffer);
                scope.put(buffer.put(7, buffer.get(7) + 100));
                add(buffer, 4);
                buffer.limit(0);
                scope.get(buffer);
                assertEquals(107, buffer.clear().get(7));
                add(buffer, 8);
            }
        });
        assertEquals(List.of(115, 15), List.of(buffer.get(7), buffer.get(COUNT - 1)));
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void viewsOfAKeptBufferSeeEachOthersResults(Place place) {
        IntBuffer whole = bufferOf("little");
        IntBuffer kept = whole.slice(10, 20);
        IntBuffer other = whole.slice(15, 40);
        place.run(() -> {
            try (Scope scope = Scope.keep(whole, kept)) {
                for (int round = 0; round < 3; round++) {
                    add(whole, 1);
                    add(kept, 10);
                    add(other, 100);
                }
                add(whole, 1000);
                assertEquals(2 * 1333, Parallel.ints(1, i -> whole.get(20) + kept.get(10)).sum());
            }
        });
        assertEquals(List.of(1003, 1033, 1333, 1303),
                List.of(whole.get(0), whole.get(10), whole.get(20), whole.get(50)));
    }

    @Test
    void rowsAreGatheredOnceEvenOnSharedMemory() {
        int[][] rows = new int[3][COUNT];
        Place.SHARED.run(() -> {
            try (Scope scope = Scope.keep(rows)) {
                for (int round = 0; round < 4; round++) {
                    Parallel.forEach(COUNT, rows.length, (x, y) -> rows[y][x]++);
                }
                assertEquals(0, rows[2][5]);
                rows[1] = new int[COUNT];
                Parallel.forEach(COUNT, rows.length, (x, y) -> rows[y][x]++);
            }
        });
        assertEquals(List.of(1, 5), List.of(rows[1][5], rows[2][5]));
    }
}
