package parallel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import bc2cl.Scope;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A cancel waits for kernels, and for nothing that may want a lock which its caller holds. */
@SuppressWarnings("try")
class CancelTest {
    private final Object monitor = new Object();
    private final int[] counts = new int[100];
    private final CompletableFuture<Void> reached = new CompletableFuture<>();
    /** Whether a call after the cancel threw. */
    private final CompletableFuture<Boolean> refused = new CompletableFuture<>();

    private static void run(Place place, Runnable test) {
        assertTimeoutPreemptively(Duration.ofSeconds(60), () -> place.run(test));
    }

    private static void pause(int milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static void count(int[] cells) {
        Parallel.forEach(cells.length, i -> cells[i]++);
    }

    private void countOnBothSidesOfTheMonitor() {
        count(counts);
        reached.complete(null);
        synchronized (monitor) {
            try {
                count(counts);
                refused.complete(false);
            } catch (CancellationException e) {
                refused.complete(true);
            }
        }
    }

    private void cancelUnderTheMonitor(Runnable work) {
        synchronized (monitor) {
            CompletableFuture<Void> future = Parallel.async(work);
            reached.join();
            assertTrue(future.cancel(true));
        }
        assertTrue(refused.join());
        assertEquals(1, counts[99]);
    }

    @ParameterizedTest
    @EnumSource(Place.class)
    void theWorkMayWantTheCallersLock(Place place) {
        run(place, () -> cancelUnderTheMonitor(this::countOnBothSidesOfTheMonitor));
    }

    @Test
    void soMayATaskThatItStarted() {
        run(Place.COPIES, () -> cancelUnderTheMonitor(
            () -> Parallel.async(this::countOnBothSidesOfTheMonitor).join()));
    }

    private void countInAStage() {
        CompletableFuture<Void> chained = new CompletableFuture<>();
        CompletableFuture<Void> stage =
                Parallel.async(chained::join).thenRun(this::countOnBothSidesOfTheMonitor);
        chained.complete(null);
        refused.join();
        stage.join();
    }

    @Test
    void soMayAStageOfThatWhileTheCallerClosesItsScope() {
        run(Place.COPIES, () -> {
            synchronized (monitor) {
                try (Scope scope = Scope.keep(counts)) {
                    CompletableFuture<Void> future = Parallel.async(this::countInAStage);
                    reached.join();
                    assertTrue(future.cancel(false));
                }
            }
            assertTrue(refused.join());
            assertEquals(1, counts[99]);
        });
    }

    @Test
    void stagesOfTheCancelledFutureRunInItsScope() {
        run(Place.COPIES, () -> {
            synchronized (monitor) {
                try (Scope scope = Scope.keep(counts)) {
                    CompletableFuture<Void> future =
                            Parallel.async(this::countOnBothSidesOfTheMonitor);
                    future.whenComplete((result, failure) -> count(counts));
                    reached.join();
                    CompletableFuture.runAsync(() -> future.cancel(false)).join();
                    assertEquals(0, counts[99]);
                }
            }
            assertEquals(2, counts[99]);
        });
    }

    @Test
    void theWorksOwnScopeGivesItsResultsAtOnceAndNeverAgain() {
        CompletableFuture<Void> closed = new CompletableFuture<>();
        run(Place.COPIES, () -> {
            try (Scope outer = Scope.keep(new int[1])) {
                synchronized (monitor) {
                    CompletableFuture<Void> future = Parallel.async(() -> {
                        try (Scope inner = Scope.keep(counts)) {
                            countOnBothSidesOfTheMonitor();
                            inner.get(counts);
                        }
                        closed.complete(null);
                    });
                    reached.join();
                    future.cancel(false);
                    assertEquals(1, counts[99]);
                    Arrays.fill(counts, 10);
                    try (Scope again = Scope.keep(counts)) {
                        count(counts);
                    }
                }
                closed.join();
            }
            assertEquals(11, counts[99]);
        });
    }

    private CompletableFuture<Void> startKernel(Runnable first) {
        CompletableFuture<Void> future = Parallel.async(() -> Parallel.forEach(2, i -> {
            reached.complete(null);
            first.run();
            counts[i] = 1;
        }));
        reached.join();
        return future;
    }

    @Test
    void aKernelOnThePoolMayWantTheCallersMonitorWhileAScopeCloses() {
        run(Place.POOL, () -> {
            synchronized (monitor) {
                try (Scope scope = Scope.keep(counts)) {
                    assertTrue(startKernel(() -> {
                        synchronized (monitor) {
                            refused.complete(false);
                        }
                    }).cancel(false));
                }
                assertFalse(refused.isDone());
            }
        });
    }

    private void cancelAKernelThatWants(Lock wanted, Lock held) {
        run(Place.POOL, () -> {
            held.lock();
            assertTrue(startKernel(() -> {
                wanted.lock();
                wanted.unlock();
            }).cancel(false));
            held.unlock();
        });
    }

    @Test
    void orItsLock() {
        Lock lock = new ReentrantLock();
        cancelAKernelThatWants(lock, lock);
    }

    @Test
    void orALockWhoseOwnerTheJvmDoesNotKnow() {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        cancelAKernelThatWants(lock.writeLock(), lock.readLock());
    }

    @Test
    void aKernelIsAwaitedWhileAnotherThreadHoldsItUp() {
        CompletableFuture<Void> held = new CompletableFuture<>();
        new Thread(() -> {
            synchronized (monitor) {
                held.complete(null);
                reached.join();
                pause(1500);
            }
        }).start();
        held.join();
        run(Place.POOL, () -> {
            startKernel(() -> {
                synchronized (monitor) {
                    refused.complete(false);
                }
            }).cancel(false);
            assertTrue(counts[0] + counts[1] > 0);
        });
    }

    @Test
    void workThatCancelsItselfWaitsForTheKernelsOfItsTasks() {
        CompletableFuture<CompletableFuture<Void>> own = new CompletableFuture<>();
        CompletableFuture<Integer> seen = new CompletableFuture<>();
        run(Place.POOL, () -> {
            own.complete(Parallel.async(() -> {
                startKernel(() -> pause(200));
                own.join().cancel(false);
                seen.complete(Parallel.async(() -> 1).isCancelled() ? counts[0] + counts[1] : -1);
            }));
            assertTrue(seen.join() > 0);
        });
    }

    @Test
    void aScopeWaitsForAKernelThatCancelledItself() {
        CompletableFuture<CompletableFuture<Void>> own = new CompletableFuture<>();
        run(Place.POOL, () -> {
            try (Scope scope = Scope.keep(counts)) {
                own.complete(startKernel(() -> {
                    own.join().cancel(false);
                    pause(200);
                }));
            }
            assertTrue(counts[0] + counts[1] > 0);
        });
    }
}
