package pool;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.exception.AparapiBrokenBarrierException;
import com.aparapi.exception.AparapiKernelFailedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Groups whose members wait for each other. */
@Timeout(120)
class BarrierTest {
    /** Each work-item ends with the id of the member three places on in its group. */
    static class Rotate extends Pooled {
        final int[] out;
        @Local
        final int[] tile;
        int failing = -1;

        Rotate(int count, int groupSize) {
            out = new int[count];
            tile = new int[groupSize];
        }

        int exchange(int value, int round) {
            tile[getLocalId()] = value + 0 / (getGlobalId() - failing);
            if (round == 0) {
                localBarrier();
            } else if (round == 1) {
                globalBarrier();
            } else {
                localGlobalBarrier();
            }
            int next = tile[(getLocalId() + 1) % getLocalSize()];
            getKernelState().awaitOnLocalBarrier();
            return next;
        }

        @Override
        public void run() {
            out[getGlobalId()] = exchange(exchange(exchange(getGlobalId(), 0), 1), 2);
        }

        void check() {
            int size = tile.length;
            execute(Range.create(out.length, size));
            assertAll(out, i -> i / size * size + (i + 3) % size);
        }
    }

    private static void assertAll(int[] actual, IntUnaryOperator expected) {
        assertArrayEquals(IntStream.range(0, actual.length).map(expected).toArray(), actual);
    }

    private static long poolThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("bc2cl-pool")).count();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 64})
    void allThreeBarriersHoldTheGroup(int groupSize) {
        new Rotate(20 * groupSize, groupSize).check();
    }

    @Test
    void groupsOfThreeDimensionsMeet() {
        int[] out = new int[4 * 6 * 4];
        new Pooled() {
            @Local
            final int[][][] tile = new int[2][3][2];

            @Override
            public void run() {
                int at = (getGlobalId(2) * 6 + getGlobalId(1)) * 4 + getGlobalId(0);
                tile[getLocalId(2)][getLocalId(1)][getLocalId(0)] = at;
                localBarrier();
                out[at] += tile[1 - getLocalId(2)][getLocalId(1)][1 - getLocalId(0)];
            }
        }.execute(Range.create3D(4, 6, 4, 2, 3, 2));
        assertAll(out, i -> (i / 24 ^ 1) * 24 + (i % 24 ^ 1));
    }

    @Test
    void aMemberThatReturnsEarlyIsNotWaitedFor() {
        int[] out = new int[400];
        new Pooled() {
            @Override
            public void run() {
                out[getGlobalId()] = 1;
                for (int round = 0; round < getLocalId(); round++) {
                    localBarrier();
                    out[getGlobalId()]++;
                }
            }
        }.execute(Range.create(400, 4));
        assertAll(out, i -> 1 + i % 4);
    }

    @Test
    void aFailureBeforeABarrierReleasesTheGroup() {
        Rotate kernel = new Rotate(256, 8);
        for (int failing : new int[] {0, 5, 130, 255}) {
            kernel.failing = failing;
            Throwable thrown = assertThrows(AparapiKernelFailedException.class, kernel::check);
            assertInstanceOf(ArithmeticException.class, thrown.getCause());
            assertTrue(thrown.getMessage().contains("global id [" + failing + "]"));
        }
        kernel.failing = -1;
        kernel.check();
    }

    @Test
    void sequentialRefusesOnlyABarrierThatIsReachedInAGroup() {
        Rotate single = new Rotate(8, 1);
        single.sequential();
        single.check();
        Rotate grouped = new Rotate(8, 4);
        grouped.sequential();
        assertTrue(assertThrows(IllegalStateException.class, grouped::check).getMessage()
                .contains("local size of 1"));
    }

    @Test
    void groupsTakeTurnsAtAStaticLocalArray() {
        class Shared extends Pooled {
            @Local
            static final int[] TILE = new int[2];
            final int[] out = new int[2000];

            @Override
            public void run() {
                TILE[getLocalId()] = getGlobalId();
                localBarrier();
                out[getGlobalId()] = TILE[1 - getLocalId()];
            }
        }
        Shared kernel = new Shared();
        kernel.execute(Range.create(2000, 2));
        assertAll(kernel.out, i -> i ^ 1);
    }

    @Test
    void groupsWithoutABarrierStillOwnTheirLocalArrays() {
        int[] out = new int[4096];
        new Pooled() {
            @Local
            final int[] arrivals = new int[1];

            @Override
            public void run() {
                out[getGroupId(1) * 16 + getGroupId(0)] = atomicAdd(arrivals, 0, 1) + 1;
            }
        }.execute(Range.create2D(64, 1024, 4, 4));
        assertAll(out, i -> 16);
    }

    @Test
    void anInterruptIsKeptAndBreaksNothing() {
        Thread.currentThread().interrupt();
        new Rotate(64, 8).check();
        assertTrue(Thread.interrupted());
    }

    @Test
    void aMemberMayExecuteAKernelWithBarriers() {
        int[] done = new int[4];
        new Pooled() {
            @Override
            public void run() {
                new Rotate(8, 4).check();
                localBarrier();
                done[getGlobalId()] = 1;
            }
        }.execute(Range.create(4, 2));
        assertEquals(4, Arrays.stream(done).sum());
    }

    @Test
    void manyCallersShareABoundedSetOfThreads() {
        List<CompletableFuture<Void>> callers = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            callers.add(CompletableFuture.runAsync(
                () -> new Rotate(256, 128).check(), task -> new Thread(task).start()));
        }
        callers.forEach(CompletableFuture::join);
        assertTrue(poolThreads() <= 1024 + Runtime.getRuntime().availableProcessors());
    }

    @Test
    void aGroupTooLargeForThreadsIsRefused() {
        Kernel kernel = new Rotate(1, 1);
        assertTrue(assertThrows(IllegalArgumentException.class,
            () -> kernel.execute(Range.create(1 << 20, 1 << 20))).getMessage().contains("8192"));
    }

    @Test
    void aBrokenBarrierFailsALaterGroupWithAparapisException() {
        Error reason = new Error();
        Kernel kernel = new Pooled() {
            @Override
            public void run() {
                if (getGlobalId() == 0) {
                    getKernelState().getLocalBarrier().breakBarrier(reason);
                }
            }
        };
        Throwable cause = assertThrows(AparapiKernelFailedException.class,
            () -> kernel.execute(Range.create(1 << 16, 2))).getCause();
        assertInstanceOf(AparapiBrokenBarrierException.class, cause);
        assertEquals(reason, cause.getCause());
    }

    @Test
    void anErrorThatCannotBeDescribedStillEndsItsGroup() {
        Error odd = new NoClassDefFoundError() {
            @Override
            public String getMessage() {
                throw new IllegalStateException();
            }
        };
        Kernel kernel = new Pooled() {
            @Override
            public void run() {
                if (getLocalId() == 0) {
                    throw odd;
                }
                localBarrier();
            }
        };
        AparapiKernelFailedException failure = assertTimeoutPreemptively(Duration.ofSeconds(60),
            () -> assertThrows(AparapiKernelFailedException.class,
                () -> kernel.execute(Range.create(2, 2))));
        assertTrue(failure.getCause() == odd);
    }
}
