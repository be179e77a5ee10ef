package parallel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.device.Device;
import com.aparapi.exception.AparapiKernelFailedException;
import com.aparapi.internal.kernel.KernelManager;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Asynchronous calls. */
@SuppressWarnings("try")
class AsyncTest {
    /** Takes a core some microseconds. */
    private static int churn(int seed) {
        for (int round = 0; round < 20_000; round++) {
            seed = seed * 1_103_515_245 + (seed >>> 13) + 1;
        }
        return seed | 1;
    }

    private static void fill(int[] results, int width, int height) {
        Parallel.forEach(width, height, (x, y) -> results[x] = churn(x + (y >> 31)));
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void resultsAndFaultsArePassedOn(Place place) {
        int[] a = new int[100_000];
        place.run(() -> {
            Parallel.async(() -> Parallel.forEach(a.length, i -> a[i] = i % 3)).join();
            assertEquals(33_333,
                    Parallel.async(() -> Parallel.count(a.length, i -> a[i] == 2)).join());
            Throwable thrown = assertThrows(CompletionException.class,
                () -> Parallel.async(() -> Parallel.forEach(9, i -> a[i] /= a[i])).join());
            assertEquals(AparapiKernelFailedException.class, thrown.getCause().getClass());
            assertEquals(ArithmeticException.class, thrown.getCause().getCause().getClass());
        });
    }

    /** The whole range would take a CPU many minutes, and a GPU some seconds. */
    @ParameterizedTest
    @EnumSource(Place.class)
    void cancellingStopsTheRunningKernelAndAllLaterOnes(Place place) {
        int[] results = new int[20_000];
        int[] later = new int[1];
        boolean isGpu = KernelManager.instance().bestDevice().getType() == Device.TYPE.GPU;
        CountDownLatch warm = new CountDownLatch(1);
        place.run(() -> {
            CompletableFuture<Void> future = Parallel.async(() -> {
                fill(results, 64, 1);
                warm.countDown();
                try {
                    fill(results, 64, isGpu ? 1 << 24 : 1 << 20);
                } finally {
                    Parallel.forEach(1, i -> later[i] = 1);
                }
            });
            await(warm);
            assertFalse(future.isDone());
            assertTrue(future.cancel(false));
            assertThrows(CancellationException.class, future::join);
        });
        assertEquals(List.of(churn(5), 0, 0), List.of(results[5], results[64], later[0]));
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void aCancelledCallLeavesOnlyOldValuesAndResults(Place place) {
        int[] results = new int[1 << 24];
        CountDownLatch warm = new CountDownLatch(1);
        place.run(() -> {
            CompletableFuture<Void> future = Parallel.async(() -> {
                for (int count : new int[] {1024, results.length}) {
                    Parallel.forEach(count, i -> results[i] = churn(i & 7));
                    warm.countDown();
                }
            });
            await(warm);
            future.cancel(true);
        });
        int[] expected = IntStream.range(0, 8).map(AsyncTest::churn).toArray();
        assertTrue(IntStream.range(0, results.length)
                .allMatch(i -> results[i] == expected[i & 7] || i >= 1024 && results[i] == 0));
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void aScopeHoldsForItsCallsAndWaitsForThem(Place place) {
        int[] a = new int[100_000];
        int[] b = new int[100_000];
        place.run(() -> {
            try (Scope scope = Scope.keep(a).scratch(b)) {
                Parallel.forEach(b.length, i -> b[i] = i);
                Parallel.async(() -> {
                    pause();
                    Parallel.async(() -> {
                        pause();
                        Parallel.forEach(a.length, i -> a[i] = b[i] + 1);
                    });
                });
            }
        });
        assertEquals(100_000, a[99_999]);
    }

    @Test
    void aDependentStageIsInTheScopeToo() {
        int[] a = new int[100];
        CountDownLatch chained = new CountDownLatch(1);
        Place.COPIES.run(() -> {
            try (Scope scope = Scope.keep(a)) {
                Parallel.async(() -> {
                    await(chained);
                    Parallel.forEach(a.length, i -> a[i] += 1);
                }).thenRun(() -> Parallel.forEach(a.length, i -> a[i] += 10));
                chained.countDown();
            }
        });
        assertEquals(11, a[99]);
    }

    @Test
    void cancellingReachesTheCallsThatTheWorkLedTo() {
        int[] counts = new int[100];
        CompletableFuture<CompletableFuture<Void>> inner = new CompletableFuture<>();
        Runnable endless = () -> {
            while (true) {
                Parallel.forEach(counts.length, i -> counts[i]++);
            }
        };
        CompletableFuture<Void> outer = Parallel.async(() -> {
            Parallel.async(AsyncTest::pause).thenRun(() -> inner.complete(Parallel.async(endless)));
            inner.join().join();
        });
        inner.join();
        assertTimeoutPreemptively(Duration.ofMinutes(1), () -> assertTrue(outer.cancel(false)));
        assertTrue(inner.join().isCancelled());
    }

    @Test
    void aTasksOwnScopeDoesNotHoldForItsStarter() {
        int[] a = new int[100];
        CountDownLatch opened = new CountDownLatch(1);
        CountDownLatch checked = new CountDownLatch(1);
        Place.COPIES.run(() -> {
            try (Scope outer = Scope.keep(new int[1])) {
                Parallel.async(() -> {
                    try (Scope inner = Scope.keep(a)) {
                        Parallel.forEach(a.length, i -> a[i] += 1);
                        opened.countDown();
                        await(checked);
                    }
                });
                await(opened);
                Parallel.forEach(a.length, i -> a[i] += 10);
                int seen = a[99];
                checked.countDown();
                assertEquals(11, seen);
            }
        });
    }

    @Test
    void workMayCancelItself() {
        CompletableFuture<CompletableFuture<Void>> own = new CompletableFuture<>();
        own.complete(Parallel.async(() -> {
            own.join().cancel(false);
        }));
        assertThrows(CancellationException.class, own.join()::join);
    }

    /** Also gives the work time to get into its next kernel. */
    private static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
        pause();
    }

    private static void pause() {
        try {
            Thread.sleep(200);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
