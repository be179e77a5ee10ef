package api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.util.swing.MultiPassKernelSwingWorker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Passes, cancelling and entry points. */
@Timeout(120)
class PassesTest extends ApiFixture {
    static class Steps extends Count {
        private void scale() {
            counts[getGlobalId()] *= 10;
        }
    }

    @ParameterizedTest
    @EnumSource
    void passesRunInOrderAndSeeTheOneBefore(Where where) {
        int[] digits = new int[4];
        Kernel kernel = place(where, new Kernel() {
            @Override
            public void run() {
                int from = getPassId() % 2 * 2;
                digits[2 - from + getGlobalId()] = 10 * digits[from + 1 - getGlobalId()]
                        + getPassId() + 1;
            }
        });
        assertSame(kernel, kernel.execute(2, 4));
        assertRan(where, kernel);
        assertInts(digits, 1234, 1234, 123, 123);
    }

    @ParameterizedTest
    @EnumSource
    void anotherThreadCancelsBetweenPasses(Where where) throws Exception {
        Count kernel = place(where, new Count());
        assertEquals(-1, kernel.getCurrentPass());
        CompletableFuture<Boolean> sawExecution = CompletableFuture.supplyAsync(() -> {
            while (kernel.getCurrentPass() < 3) {
                Thread.yield();
            }
            boolean executing = kernel.isExecuting() && kernel.getCancelState() == 0;
            kernel.cancelMultiPass();
            return executing;
        });
        assertRan(where, kernel.execute(4, Integer.MAX_VALUE));
        assertTrue(sawExecution.get());
        int passes = kernel.counts[0];
        assertTrue(passes >= 3 && passes < Integer.MAX_VALUE);
        assertInts(kernel.counts, passes, passes, passes, passes);
        assertInts(new int[] {kernel.getCurrentPass(), kernel.getCancelState()}, -1, 0);
        assertFalse(kernel.isExecuting());
    }

    @ParameterizedTest
    @EnumSource
    void aCancelBeforeExecuteIsLost(Where where) {
        Count kernel = place(where, new Count());
        kernel.cancelMultiPass();
        assertEquals(1, kernel.getCancelState());
        assertRan(where, kernel.execute(4, 5));
        assertInts(kernel.counts, 5, 5, 5, 5);
    }

    @ParameterizedTest
    @EnumSource
    void aCancelWhilePreparingLeavesOnePass(Where where) {
        List<Integer> seen = new ArrayList<>();
        Count kernel = place(where, new Count() {
            @Override
            public boolean isAllowDevice(Device device) {
                cancelMultiPass();
                seen.addAll(List.of(getCurrentPass(), getCancelState()));
                return true;
            }
        });
        assertRan(where, kernel.execute(Range.create(4), 100));
        assertEquals(List.of(-2, 1), seen);
        assertInts(kernel.counts, 1, 1, 1, 1);
    }

    @ParameterizedTest
    @EnumSource
    void anEntryPointIsChosenByName(Where where) {
        Steps kernel = place(where, new Steps() { });
        kernel.execute("run", Range.create(4)).execute("scale", Range.create(4), 2);
        assertRan(where, kernel);
        assertInts(kernel.counts, 100, 100, 100, 100);
        assertContains(assertThrows(IllegalArgumentException.class,
            () -> kernel.execute("scales", Range.create(4))).getMessage(), "[run, scale]");
    }

    @ParameterizedTest
    @EnumSource
    @SuppressWarnings("deprecation")
    void anEntryObjectRunsItsOwnBody(Where where) {
        class Owner extends Count {
            final Entry mirror = new Entry() {
                @Override
                public void run() {
                    counts[getGlobalId()] = getGlobalId();
                    localBarrier();
                    int other = counts[getGlobalId() ^ 1];
                    localBarrier();
                    counts[getGlobalId()] = other;
                }
            };
        }
        Owner kernel = place(where, new Owner());
        if (where == Where.POOL) {
            kernel.setExecutionMode(Kernel.EXECUTION_MODE.JTP);
        }
        assertSame(kernel, kernel.mirror.execute(Range.create(4, 2)));
        assertRan(where, kernel);
        assertInts(kernel.counts, 1, 0, 3, 2);
    }

    @Test
    void theSwingWorkerReportsPassesAndCancels() throws Exception {
        Count count = place(Where.POOL, new Count());
        CountDownLatch ended = new CountDownLatch(1);
        MultiPassKernelSwingWorker worker = new MultiPassKernelSwingWorker(count) {
            @Override
            protected void executeKernel(Kernel kernel) {
                kernel.execute(4, Integer.MAX_VALUE);
            }

            @Override
            protected void updatePassId(int passId) {
                if (passId > 0) {
                    cancelExecution();
                } else if (passId == -1) {
                    ended.countDown();
                }
            }
        };
        worker.execute();
        worker.get();
        ended.await();
        assertTrue(count.counts[0] > 1 && count.counts[0] < Integer.MAX_VALUE);
    }
}
