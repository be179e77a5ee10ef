package pool;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Kernels without barriers, on the pool and in the calling thread. */
@Timeout(120)
class SweepTest {
    private static final class Visits extends Pooled {
        final int[] visits;

        Visits(int count) {
            visits = new int[count];
        }

        @Override
        public void run() {
            int row = getGlobalId(2) * getGlobalSize(1) + getGlobalId(1);
            atomicAdd(visits, row * getGlobalSize(0) + getGlobalId(0), 1);
        }
    }

    @Test
    void everyWorkItemRunsOnceInEachPass() {
        List<Range> ranges = new ArrayList<>(List.of(Range.create(100_003), Range.create(10, 4),
                Range.create2D(1, 257), Range.create2D(61, 7), Range.create3D(5, 3, 7),
                Range.create3D(8, 6, 4, 4, 2, 1)));
        IntStream.rangeClosed(1, 130).mapToObj(Range::create).forEach(ranges::add);
        for (Range range : ranges) {
            int count = range.getGlobalSize(0) * range.getGlobalSize(1) * range.getGlobalSize(2);
            Visits kernel = new Visits(count);
            kernel.execute(range, 2);
            kernel.sequential().execute(range);
            assertTrue(Arrays.stream(kernel.visits).allMatch(n -> n == 3), range.toString());
        }
    }

    @Test
    void theLargestRangeReachesItsLastId() {
        AtomicLong marked = new AtomicLong();
        new Pooled() {
            @Override
            public void run() {
                if ((getGlobalId() & 0xffffff) == 0xfffffe) {
                    marked.incrementAndGet();
                }
            }
        }.execute(Integer.MAX_VALUE);
        assertEquals(128, marked.get());
    }

    @Test
    void aSingleGroupIsSharedBetweenDaemonThreads() {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        Phaser both = new Phaser(2);
        new Pooled() {
            @Override
            public void run() {
                threads.add(Thread.currentThread());
                both.arriveAndAwaitAdvance();
            }
        }.execute(Range.create(2, 2));
        threads.remove(Thread.currentThread());
        assertTrue(!threads.isEmpty() && threads.stream().allMatch(Thread::isDaemon));
    }

    @Test
    void sequentialRunsOneCloneInOrderInTheCallingThread() {
        List<Integer> order = new ArrayList<>();
        List<Kernel> clones = new ArrayList<>();
        Thread caller = Thread.currentThread();
        Kernel kernel = new Pooled() {
            @Override
            public Kernel clone() {
                clones.add(super.clone());
                return clones.get(clones.size() - 1);
            }

            @Override
            public void run() {
                assertSame(caller, Thread.currentThread());
                order.add(4 * getGlobalId(1) + getGlobalId(0));
            }
        }.sequential();
        kernel.execute(Range.create2D(4, 4, 2, 2));
        assertEquals(IntStream.range(0, 16).boxed().toList(), order);
        assertEquals(1, clones.size());
        assertNotSame(kernel, clones.get(0));
    }

    @Test
    void anOverrideOfCloneGivesEachThreadItsOwnScratch() {
        int[] out = new int[50_000];
        class Scratch extends Pooled {
            int[] scratch = new int[1];

            @Override
            public synchronized Kernel clone() {
                Scratch copy = (Scratch) super.clone();
                copy.scratch = new int[1];
                return copy;
            }

            @Override
            public void run() {
                scratch[0] = getGlobalId();
                out[getGlobalId()] = atomicAdd(scratch, 0, 0);
            }
        }
        Scratch kernel = new Scratch();
        kernel.execute(out.length);
        assertArrayEquals(IntStream.range(0, out.length).toArray(), out);
        assertEquals(0, kernel.scratch[0]);
    }

    @Test
    void aFailureNamesItsWorkItemAndEndsThePasses() {
        AtomicInteger laterPasses = new AtomicInteger();
        Error error = new StackOverflowError();
        Kernel kernel = new Pooled() {
            @Override
            public void run() {
                if (getPassId() > 1) {
                    laterPasses.incrementAndGet();
                } else if (getPassId() == 1 && getGlobalId(0) == 5 && getGlobalId(1) == 2) {
                    throw error;
                }
            }
        };
        Throwable thrown = assertThrows(AparapiKernelFailedException.class,
            () -> kernel.execute(Range.create2D(8, 4, 4, 2), 3));
        assertSame(error, thrown.getCause());
        assertTrue(thrown.getMessage().contains(
                "global id [5, 2], local id [1, 0], group [1, 1], pass 1"), thrown.getMessage());
        assertEquals(0, laterPasses.get());
        assertFalse(kernel.isExecuting());
    }

    @Test
    void aWorkItemSeesItsStateAndMayCancel() {
        Set<String> states = ConcurrentHashMap.newKeySet();
        new Pooled() {
            @Override
            public void run() {
                if (getCurrentPass() == 1 && getGlobalId() == 3) {
                    cancelMultiPass();
                }
                states.add(getKernelState().describe());
            }
        }.execute(Range.create(4, 2), 100);
        assertEquals(8, states.size());
        assertTrue(states.contains(
                "global id [3, 0, 0], local id [1, 0, 0], group [1, 0, 0], pass 1"));
    }

    @Test
    void aProgramMayCallRunWithIdsOfItsOwn() {
        Visits kernel = new Visits(6);
        assertThrows(IllegalStateException.class, kernel::run);
        kernel.getKernelState().setRange(Range.create2D(3, 2));
        kernel.getKernelState().setGlobalId(1, 1);
        kernel.getKernelState().getGlobalIds()[0] = 2;
        kernel.run();
        assertArrayEquals(new int[] {0, 0, 0, 0, 0, 1}, kernel.visits);
    }

    @Test
    void aWorkItemMayExecuteAnotherKernel() {
        int[] sums = new int[8];
        new Pooled() {
            @Override
            public void run() {
                Visits inner = new Visits(getGlobalId() + 1);
                inner.execute(inner.visits.length);
                sums[getGlobalId()] = Arrays.stream(inner.visits).sum();
            }
        }.execute(8);
        assertArrayEquals(IntStream.rangeClosed(1, 8).toArray(), sums);
    }
}
