package exits;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Builtins;
import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;
import support.FreshJvm;

/** A few work-items need the JVM. The device runs the rest, and every effect happens once. */
class EffectsOnceTest {
    private static final int N = 300_001;
    private static final List<Integer> RARE = List.of(0, 31, 32, 150_000, N - 1);
    private static final int[] DATA =
            IntStream.range(0, N).map(i -> RARE.contains(i) ? -1 : i).toArray();

    @BeforeEach
    void forgetVisitors() {
        Jvm.takeVisitors();
    }

    private static void assertAll(int[] actual, IntUnaryOperator expected) {
        assertArrayEquals(IntStream.range(0, actual.length).map(expected).toArray(), actual);
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void anUpdateAfterTheExit(Place place) {
        int[] counts = new int[N];
        place.run(() -> Parallel.forEach(N, i -> {
            Jvm.visitIfNegative(DATA, i);
            counts[i] += 3;
        }));
        assertAll(counts, i -> 3);
        assertEquals(RARE, Jvm.takeVisitors());
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void anOutputKeepsWhatNoItemStores(Place place) {
        int[] out = new int[N];
        Arrays.fill(out, 7);
        place.run(() -> Parallel.forEach(N, i -> {
            if (DATA[i] >= 0 || Jvm.visit(i) != 32) {
                out[i] = i;
            }
        }));
        assertAll(out, i -> i == 32 ? 7 : i);
        assertEquals(RARE, Jvm.takeVisitors());
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void updatesBeforeTheExit(Place place) {
        int[] cells = new int[2 * N];
        place.run(() -> Parallel.forEach(N, i -> {
            for (int k = 0; k < 2; k++) {
                cells[2 * i + k] += k + 1;
                if (DATA[i] < 0 && k == 1) {
                    Jvm.visit(i);
                }
            }
            cells[2 * i] += 10;
        }));
        assertAll(cells, at -> at % 2 == 0 ? 11 : 2);
        assertEquals(RARE, Jvm.takeVisitors());
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void aValueThatOnlyTheJvmUsesIsStillTheOldOne(Place place) {
        int[] cells = IntStream.range(0, N).toArray();
        place.run(() -> Parallel.forEach(N, i -> {
            int old = cells[i];
            cells[i] = -5;
            if (DATA[i] < 0) {
                Jvm.visit(old);
            }
        }));
        assertAll(cells, i -> -5);
        assertEquals(RARE, Jvm.takeVisitors());
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void atomics(Place place) {
        int[] bins = new int[3];
        int[] tickets = new int[N];
        AtomicInteger next = new AtomicInteger();
        place.run(() -> Parallel.forEach(N, i -> {
            Builtins.atomicAdd(bins, i % 3, 1);
            tickets[next.getAndIncrement()]++;
            Jvm.visitIfNegative(DATA, i);
        }));
        assertArrayEquals(new int[] {100_001, 100_000, 100_000}, bins);
        assertAll(tickets, i -> 1);
        assertEquals(RARE, Jvm.takeVisitors());
    }

    /** Whichever item is skipped, another draws the ticket, so in the end the JVM runs all. */
    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void anExitThatAnAtomicDecides(Place place) {
        AtomicInteger next = new AtomicInteger();
        place.warningsOf(() -> Parallel.forEach(N, i -> {
            int ticket = next.getAndIncrement();
            if (ticket == 1000) {
                Jvm.visit(ticket);
            }
        }));
        assertEquals(N, next.get());
        assertEquals(List.of(1000), Jvm.takeVisitors());
    }

    static final class Cell {
        int count;
        Object label;
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void fieldsOfObjects(Place place) {
        Cell[] cells = new Cell[1000];
        Arrays.setAll(cells, i -> new Cell());
        place.run(() -> Parallel.forEach(cells.length, i -> {
            cells[i].count++;
            if (i == 500) {
                cells[i].label = Jvm.visit(i);
            }
        }));
        assertTrue(Arrays.stream(cells).allMatch(cell -> cell.count == 1));
        assertEquals(500, cells[500].label);
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void handlersDoNotSeeAnExit(Place place) {
        int[] finished = new int[N];
        int[] caught = new int[1];
        place.run(() -> Parallel.forEach(N, i -> {
            try {
                Jvm.visitIfNegative(DATA, i);
            } catch (Throwable anything) {
                caught[0] = 1;
            } finally {
                finished[i]++;
            }
        }));
        assertEquals(0, caught[0]);
        assertAll(finished, i -> 1);
        assertEquals(RARE, Jvm.takeVisitors());
    }

    static class Plain {
        int apply(int i) {
            return i;
        }
    }

    static final class Locked extends Plain {
        @Override
        synchronized int apply(int i) {
            return -Jvm.visit(i);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void onlySomeReceiversExit(Place place) {
        Plain[] steps = new Plain[100];
        Arrays.setAll(steps, i -> i == 17 ? new Locked() : new Plain());
        int[] out = new int[steps.length];
        place.run(() -> Parallel.forEach(out.length, i -> out[i] += steps[i].apply(i)));
        assertAll(out, i -> i == 17 ? -17 : i);
        assertEquals(List.of(17), Jvm.takeVisitors());
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void threeDimensions(Place place) {
        int[] cells = new int[7 * 5 * 3];
        place.run(() -> Parallel.forEach(7, 5, 3, (x, y, z) -> {
            int at = (z * 5 + y) * 7 + x;
            Builtins.atomicAdd(cells, at, 1);
            if (x == 6 && y == 2 && z > 0) {
                Jvm.visit(at);
            }
        }));
        assertAll(cells, i -> 1);
        assertEquals(List.of(55, 90), Jvm.takeVisitors());
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void keptArraysAndReductions(Place place) {
        int[] values = new int[N];
        int[] sums = new int[N];
        place.run(() -> {
            try (Scope scope = Scope.keep(values, sums)) {
                Parallel.forEach(N, i -> values[i] = 1);
                Parallel.forEach(N, i -> {
                    values[i]++;
                    Jvm.visitIfNegative(DATA, i);
                });
                assertEquals(RARE, Jvm.takeVisitors());
                assertEquals(2L * N, Parallel.longs(N, i -> {
                    Jvm.visitIfNegative(DATA, i);
                    return values[i];
                }).sum());
                assertEquals(RARE, Jvm.takeVisitors());
                Parallel.ints(N, i -> {
                    Jvm.visitIfNegative(DATA, i);
                    return values[i] + sums[i];
                }).prefixSum(sums);
                scope.get(sums);
                assertEquals(RARE, Jvm.takeVisitors());
            }
        });
        assertAll(values, i -> 2);
        assertAll(sums, i -> 2 * (i + 1));
    }

    static final class Passes extends Kernel {
        final int[] cells = new int[5000];

        @Override
        public void run() {
            step();
            visitInOddPasses();
        }

        void exitFirst() {
            visitInOddPasses();
            step();
        }

        private void step() {
            cells[getGlobalId()] = 2 * cells[getGlobalId()] + 1;
        }

        private void visitInOddPasses() {
            if (getGlobalId() == 100 * getPassId() && getPassId() % 2 == 1) {
                Jvm.visit(getGlobalId());
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void laterPassesGoOnOnTheDevice(Place place) {
        for (String entry : List.of("run", "exitFirst")) {
            for (boolean isExplicit : new boolean[] {false, true}) {
                Passes kernel = new Passes();
                kernel.setExplicit(isExplicit);
                place.run(() -> kernel.execute(entry, Range.create(5000), 5).get(kernel.cells));
                assertAll(kernel.cells, i -> 31);
                assertEquals(List.of(100, 300), Jvm.takeVisitors());
                assertTrue(kernel.isRunningCL());
            }
        }
    }

    static final class GroupSums extends Kernel {
        final int[] cells = new int[16 * 12];
        @Local final int[] tile = new int[8];

        @Override
        public void run() {
            int at = getGlobalId(1) * 16 + getGlobalId(0);
            tile[getLocalId(1) * 4 + getLocalId(0)] = ++cells[at];
            if (at == 5 * 16 + 6) {
                Jvm.visit(at);
            }
            localBarrier();
            for (int value : tile) {
                cells[at] += value;
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void aGroupWithBarriersMovesWhole(Place place) {
        GroupSums kernel = new GroupSums();
        place.run(() -> kernel.execute(Range.create2D(16, 12, 4, 2)));
        assertAll(kernel.cells, i -> 9);
        assertEquals(List.of(86), Jvm.takeVisitors());
        assertTrue(kernel.isRunningCL());
    }

    private static int depth(int levels) {
        return levels == 0 ? 0 : depth(levels - 1) + 1;
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void aRecursionDeeperThanTheDevicesStack(Place place) {
        int[] levels = new int[100];
        levels[9] = 2000;
        int[] out = new int[levels.length];
        place.run(() -> Parallel.forEach(out.length, i -> out[i] += depth(levels[i])));
        assertArrayEquals(levels, out);
    }

    /** Runs in a JVM of its own, with little device memory or several devices. */
    static final class Large {
        public static void main(String[] arguments) {
            OpenCLDevice.listDevices(null).forEach(device -> device.setSharedMemory(false));
            int[] data = DATA;
            int[] cells = new int[N];
            Parallel.forEach(N, i -> {
                Jvm.visitIfNegative(data, i);
                cells[i]++;
            });
            assertEquals(RARE, Jvm.takeVisitors());
            assertAll(cells, i -> 1);
            Parallel.forEach(N, i -> cells[i] = data[i] < 0 ? Jvm.visit(i) : i);
            assertEquals(RARE, Jvm.takeVisitors());
            Parallel.forEach(N, i -> {
                cells[i]++;
                Jvm.visitIfNegative(data, i);
            });
            assertEquals(RARE, Jvm.takeVisitors());
            assertAll(cells, i -> i + 1);
        }
    }

    @Test
    void aStreamedCall() {
        String output = new FreshJvm().options("-Dbc2cl.deviceMemory=600k", "-Dbc2cl.explain=true")
                .run(Large.class).assertSuccess();
        assertTrue(output.contains("through windows"), output);
        assertTrue(output.contains("5 of 300001 work-items ran in the JVM\n  5 left at Jvm.java:"),
                output);
    }

    @Test
    void aSplitCall() {
        boolean hasGpu = !OpenCLDevice.listDevices(Device.TYPE.GPU).isEmpty();
        String output = new FreshJvm()
                .environment("POCL_DEVICES", hasGpu ? "pthread" : "pthread basic")
                .options("-Dbc2cl.device=" + (hasGpu ? "gpu+cpu" : "cpu+cpu"),
                        "-Dbc2cl.explain=true")
                .run(Large.class).assertSuccess();
        assertTrue(output.contains("Part: "), output);
    }

    static final class Holder {
        IntUnaryOperator function;
    }

    @Test
    void aNewLambdaIsStoredForTheHost() {
        Holder[] holders = new Holder[100];
        Place.SHARED.run(() -> Parallel.forEach(holders.length, i -> {
            Holder holder = new Holder();
            holders[i] = holder;
            if (i == 7) {
                holder.function = x -> x + i;
            }
        }));
        assertEquals(8, holders[7].function.applyAsInt(1));
        assertEquals(99, Arrays.stream(holders).filter(holder -> holder.function == null).count());
    }
}
