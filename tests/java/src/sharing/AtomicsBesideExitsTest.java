package sharing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Builtins;
import bc2cl.Parallel;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import parallel.Place;

/** A call shares atomics with another, one of whose work-items has left the device. */
class AtomicsBesideExitsTest {
    private static final int ITEMS = 500;

    private static volatile Runnable whileInJava;

    /** A native method ends the work-item's time on the device. */
    private static void leaveDevice() {
        Thread.yield();
        CompletableFuture.runAsync(whileInJava).join();
    }

    /** Makes a call with no exit during the exit of another, and returns the warnings. */
    private static List<String> duringExit(Consumer<int[]> callWithExitAt) {
        whileInJava = () -> callWithExitAt.accept(new int[] {-1});
        return Place.SHARED.warningsOf(() -> callWithExitAt.accept(new int[] {7}));
    }

    @Test
    void callThatOnlyAccumulatesStaysOnTheDevice() {
        AtomicInteger count = new AtomicInteger();
        int[] bins = new int[1];
        assertEquals(List.of(), duringExit(exitAt -> Parallel.forEach(ITEMS, i -> {
            if (i == exitAt[0]) {
                leaveDevice();
            }
            count.incrementAndGet();
            Builtins.atomicAdd(bins, 0, 1);
        })));
        assertEquals(2 * ITEMS, count.get());
        assertEquals(2 * ITEMS, bins[0]);
    }

    /** No search from the lambda finds the counter, and a device would lose Java's updates. */
    @Test
    void callThatReadsJoinsItOnThePool() {
        assertEquals(0, Tickets.NEXT.get(0));
        int[] taken = new int[2 * ITEMS];
        List<String> warnings = duringExit(exitAt -> Parallel.forEach(ITEMS, i -> {
            if (i == exitAt[0]) {
                leaveDevice();
            }
            taken[Tickets.NEXT.getAndIncrement(0)]++;
        }));
        assertEquals(1, warnings.size(), warnings::toString);
        assertTrue(warnings.get(0).contains("shares an atomic object"), warnings::toString);
        assertEquals(2 * ITEMS, Tickets.NEXT.get(0));
        for (int count : taken) {
            assertEquals(1, count);
        }
    }

    private static final class Tickets {
        static final AtomicIntegerArray NEXT = new AtomicIntegerArray(1);
    }
}
