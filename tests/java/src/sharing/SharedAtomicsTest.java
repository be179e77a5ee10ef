package sharing;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Builtins;
import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.Kernel;
import com.aparapi.device.JavaDevice;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;
import support.Neighbour;

/** Atomics are indivisible among calls too, and between a call and a Java thread. */
class SharedAtomicsTest {
    private static final int CALLS = 3;
    private static final int ROUNDS = 20;
    private static final int ITEMS = 2000;
    private static final int TOTAL = CALLS * ROUNDS * ITEMS;

    /** Gives each round of each of several threads its own number. */
    private static void atOnce(Place place, IntConsumer call) {
        place.run(() -> CompletableFuture.allOf(IntStream.range(0, CALLS)
                .mapToObj(thread -> Parallel.async(() -> IntStream.range(0, ROUNDS)
                        .forEach(round -> call.accept(round * CALLS + thread))))
                .toArray(CompletableFuture<?>[]::new)).join());
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void noTicketIsHandedOutTwice(Place place) {
        AtomicInteger size = new AtomicInteger();
        int[] list = new int[TOTAL];
        atOnce(place, call -> Parallel.forEach(ITEMS, i -> list[size.getAndIncrement()] = 1));
        assertEquals(TOTAL, Arrays.stream(list).sum());
    }

    @Test
    void norBetweenADeviceAndThePool() {
        AtomicLong next = new AtomicLong();
        takeTicketsBeside(next, () -> Parallel.forEach(ITEMS, i -> next.getAndIncrement()));
    }

    @Test
    void norIfOnlyAKeyFunctionOnThePoolTakesTickets() {
        AtomicLong next = new AtomicLong();
        takeTicketsBeside(next, () -> Parallel.ints(ITEMS, i -> 1)
                .sumByKey(i -> (int) next.getAndIncrement() & 1, new int[2]));
    }

    /** A call that meets one on the pool joins it there, so this does not insist on the device. */
    @SuppressWarnings("try")
    private static void takeTicketsBeside(AtomicLong next, Runnable callOnPool) {
        long[] tickets = new long[ITEMS];
        CompletableFuture<Void> onDevice = CompletableFuture.runAsync(() -> {
            for (int round = 0; round < ROUNDS; round++) {
                Parallel.forEach(ITEMS, i -> tickets[i] = next.getAndIncrement());
            }
        });
        long onPool = 0;
        try (Scope scope = Scope.on(JavaDevice.THREAD_POOL)) {
            for (; !onDevice.isDone(); onPool += ITEMS) {
                callOnPool.run();
            }
        }
        onDevice.join();
        assertEquals(onPool + ROUNDS * ITEMS, next.get());
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void callsThatReadAndCallsThatOnlyAddShareACounter(Place place) {
        AtomicLong count = new AtomicLong();
        atOnce(place, call -> {
            if (call % 2 == 0) {
                Parallel.forEach(ITEMS, i -> count.updateAndGet(old -> old + 1));
            } else {
                Parallel.forEach(ITEMS, i -> count.incrementAndGet());
            }
        });
        assertEquals(TOTAL, count.get());
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void callsShareBins(Place place) {
        int[] few = new int[10];
        long[] many = new long[100_000];
        float[][] rows = new float[2][5];
        AtomicInteger[] cells = {new AtomicInteger(), new AtomicInteger()};
        atOnce(place, call -> Parallel.forEach(ITEMS, i -> {
            Builtins.atomicAdd(few, i % 10, 1);
            Builtins.atomicAdd(many, i * 50, 1);
            Builtins.atomicAdd(rows[i % 2], 0, 1);
            cells[i % 2].getAndUpdate(old -> old + 1);
        }));
        assertEquals(TOTAL, Arrays.stream(few).sum());
        assertEquals(TOTAL, Arrays.stream(many).sum());
        assertEquals(TOTAL, rows[0][0] + rows[1][0]);
        assertEquals(TOTAL, cells[0].get() + cells[1].get());
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void aThreadAddsToTheSameBins(Place place) {
        int[] bins = new int[4];
        int steps = Neighbour.repeatDuring(() -> Builtins.atomicAdd(bins, 1, 1), () -> atOnce(place,
            call -> Parallel.forEach(ITEMS, i -> Builtins.atomicAdd(bins, i % 2, 1))));
        assertArrayEquals(new int[] {TOTAL / 2, TOTAL / 2 + steps, 0, 0}, bins);
    }

    /** Each atomic only ever moves one way, so a lost update would show as a step back. */
    static final class Extremes extends Kernel {
        final AtomicInteger greatest = new AtomicInteger(-5);
        final AtomicInteger least = new AtomicInteger(5);
        final AtomicInteger flipped = new AtomicInteger();
        final AtomicInteger set = new AtomicInteger(8);
        final AtomicInteger cleared = new AtomicInteger(-1);

        @Override
        public void run() {
            int i = getGlobalId();
            atomicMax(greatest, -i - 2);
            atomicMin(least, i + 2);
            atomicXor(flipped, i == 7 ? 1 : 0);
            atomicOr(set, i & 3);
            atomicAnd(cleared, ~(i & 3));
        }
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void aThreadUpdatesWhatAKernelOnlyAccumulatesInto(Place place) {
        Extremes kernel = new Extremes();
        int calls = 101;
        int steps = Neighbour.repeatDuring(() -> kernel.flipped.addAndGet(2),
            () -> place.run(() -> IntStream.range(0, calls).forEach(i -> kernel.execute(ITEMS))));
        assertArrayEquals(new int[] {-2, 2, 2 * steps + 1, 11, ~3},
                new int[] {kernel.greatest.get(), kernel.least.get(), kernel.flipped.get(),
                    kernel.set.get(), kernel.cleared.get()});
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void anUpdateThatCannotBeMergedThrows(Place place) {
        AtomicInteger next = new AtomicInteger();
        int[] tickets = new int[ITEMS];
        AtomicInteger merged = new AtomicInteger();
        int steps = Neighbour.repeatDuring(next::incrementAndGet, () -> place.warningsOf(() -> {
            try {
                for (; merged.get() < 100_000; merged.incrementAndGet()) {
                    Parallel.forEach(ITEMS, i -> tickets[i] = next.getAndIncrement());
                }
            } catch (AparapiKernelFailedException conflict) {
                assertTrue(conflict.getMessage().contains("a Java thread changed an AtomicInteger"),
                        conflict.getMessage());
            }
        }));
        assertTrue(merged.get() < 100_000, "nothing was thrown");
        assertEquals(steps + merged.get() * ITEMS, next.get());
    }

    /** Without fences this fails only on a GPU. */
    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void theLastWorkItemSeesWhatTheOthersStored(Place place) {
        int count = 65_536;
        int[] parts = new int[count * 33];
        long[] total = {0};
        place.run(() -> IntStream.rangeClosed(1, 20).forEach(round -> {
            AtomicInteger done = new AtomicInteger();
            Parallel.forEach(count, i -> {
                // The neighbour's element is always 0, and puts its line in this core's cache.
                parts[i * 33] = round + parts[(i * 77 + 5) % count * 33 + 1];
                if (done.incrementAndGet() == count) {
                    long sum = 0;
                    for (int k = count - 1; k >= 0; k--) {
                        sum += parts[k * 33];
                    }
                    total[0] = sum;
                }
            });
            assertEquals((long) count * round, total[0]);
        }));
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void aThreadThatSeesTheFlagSeesTheResults(Place place) {
        AtomicInteger finished = new AtomicInteger();
        long[][] rows = new long[200][500];
        Neighbour.repeatDuring(() -> {
            int round = finished.get();
            assertTrue(rows[199][499] >= round, "the flag came first");
        }, () -> place.run(() -> IntStream.rangeClosed(1, 50).forEach(round ->
                Parallel.forEach(1, i -> {
                    int next = finished.get() + 1;
                    for (long[] row : rows) {
                        Arrays.fill(row, next);
                    }
                    finished.set(next);
                }))));
        assertEquals(50, finished.get());
    }
}
