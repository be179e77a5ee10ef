package exits;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import parallel.Place;

/** When exits count as falling back. */
@SuppressWarnings("deprecation")
class PolicyTest {
    static class Filter extends Kernel {
        final int[] in = new int[1000];
        final int[] counts = new int[in.length];

        @Override
        public void run() {
            int i = getGlobalId();
            if (in[i] < 0) {
                Jvm.visit(i);
            }
            if (in[i] < -1) {
                throw new IllegalStateException("row " + i);
            }
            counts[i]++;
        }

        void always() {
            counts[getGlobalId()]++;
            Jvm.visit(0);
        }

        Filter withoutFallback() {
            setExecutionModeWithoutFallback(
                    EXECUTION_MODE.valueOf(getTargetDevice().getType().name()));
            return this;
        }
    }

    @BeforeEach
    void forgetVisitors() {
        Jvm.takeVisitors();
    }

    @Test
    void withoutFallbackOnlyAnExitThatIsTakenFails() {
        Filter kernel = new Filter().withoutFallback();
        kernel.execute(1000);
        kernel.in[5] = -1;
        String message = assertThrows(AparapiKernelFailedException.class,
            () -> kernel.execute(1000)).getMessage();
        assertTrue(message.matches("(?s).*may not fall back: PolicyTest.java:\\d+: synchr.*"),
                message);
        assertTrue(Arrays.stream(kernel.counts).allMatch(count -> count == 1 || count == 2));
    }

    @Test
    void withoutFallbackAnExitMayStillEndInAnException() {
        Filter kernel = new Filter().withoutFallback();
        kernel.in[5] = -2;
        assertEquals("row 5", assertThrows(AparapiKernelFailedException.class,
            () -> kernel.execute(1000)).getCause().getMessage());
    }

    @Test
    void aKernelThatMustAlwaysExitChangesNothing() {
        Filter kernel = new Filter().withoutFallback();
        assertThrows(AparapiKernelFailedException.class,
            () -> kernel.execute("always", Range.create(1000)));
        assertArrayEquals(new int[1000], kernel.counts);
        assertEquals(List.of(), Jvm.takeVisitors());
    }

    @Test
    void ifMostExitItFallsBackUntilTheDataChanges() {
        Filter kernel = new Filter() { };
        Arrays.fill(kernel.in, 0, 900, -1);
        List<String> warnings = Place.listen(() -> kernel.execute(1000, 2).execute(1000));
        assertEquals(1, warnings.size(), warnings.toString());
        assertTrue(warnings.get(0).contains("falls back: PolicyTest.java:"), warnings.get(0));
        assertFalse(kernel.isRunningCL());
        assertEquals(3 * 900, Jvm.takeVisitors().size());

        Arrays.fill(kernel.in, 0);
        int calls = 0;
        for (; !kernel.isRunningCL() && calls < 100; calls++) {
            kernel.execute(1000);
        }
        assertTrue(calls > 1 && calls <= 9, "up to eight calls skip the device: " + calls);
        assertArrayEquals(new int[] {3 + calls}, Arrays.stream(kernel.counts).distinct().toArray());
    }

    /** An item that left while it held the lock would keep the others waiting for ever. */
    @Test
    void workItemsThatWaitForEachOtherLeaveTogether() {
        AtomicInteger lock = new AtomicInteger();
        for (int rare : new int[] {-1, 9}) {
            int[] total = new int[1];
            Jvm.takeVisitors();
            List<String> warnings = Place.SHARED.warningsOf(() -> Parallel.forEach(4096, i -> {
                for (boolean isDone = false; !isDone;) {
                    if (lock.compareAndSet(0, 1)) {
                        total[0] += i == rare ? Jvm.visit(i) : i;
                        lock.set(0);
                        isDone = true;
                    }
                }
            }));
            assertEquals(4095 * 2048, total[0]);
            assertEquals(rare < 0 ? List.of() : List.of(rare), Jvm.takeVisitors());
            assertEquals(rare < 0 ? 0 : 1, warnings.size(), warnings.toString());
        }
    }

    @Test
    void anExceptionBesideALoopOnAnAtomicIsTheJvms() {
        AtomicInteger greatest = new AtomicInteger();
        Throwable thrown = assertThrows(RuntimeException.class, () -> Parallel.forEach(1000, i -> {
            greatest.accumulateAndGet(i, Math::max);
            if (i == 41) {
                throw new IllegalStateException("bad row " + i + " of " + 0.5, new Error("cause"));
            }
        })).getCause();
        assertEquals("bad row 41 of 0.5", thrown.getMessage());
        assertEquals("cause", thrown.getCause().getMessage());
    }
}
