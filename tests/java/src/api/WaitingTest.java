package api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.exception.CompileFailedException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A loop that waits for another thread runs in Java. Other volatile reads stay on the device. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WaitingTest extends ApiFixture {
    static volatile boolean halt;

    static final class Signal {
        volatile int level;

        boolean isRaised() {
            return level > 0;
        }

        void check() {
            if (isRaised()) {
                throw new IllegalStateException();
            }
        }
    }

    static final class Polls extends Kernel {
        final Signal signal = new Signal();
        final AtomicInteger gate = new AtomicInteger();
        final AtomicLong wideGate = new AtomicLong();
        final AtomicIntegerArray slots = new AtomicIntegerArray(2);
        final AtomicBoolean flag = new AtomicBoolean();
        final long[] tries = new long[4];
        volatile boolean stop;
        volatile boolean started;
        volatile int limit = 10;
        volatile long budget = Long.MAX_VALUE;
        volatile float tolerance = 0.1f;
        volatile int[] sorted = {1, 3, 5, 7};
        int scratch;

        @Override
        public void run() {
            started = true;
            while (!stop) {
                tries[getGlobalId()]++;
            }
        }

        void withScratch() {
            scratch += getGlobalId();
            run();
            tries[getGlobalId()] = scratch;
        }

        void onStatic() {
            for (long k = 0; k < Long.MAX_VALUE && !halt; k++) {
                tries[0]++;
            }
        }

        void onBudget() {
            for (long k = 0; k < budget; k++) {
                tries[0]++;
            }
        }

        void throughGetter() {
            boolean done = false;
            while (!done) {
                done = signal.isRaised() | tries[0]++ < 0;
            }
        }

        void untilThrow() {
            while (true) {
                signal.check();
            }
        }

        void throughField() {
            while (scratch == 0) {
                scratch = signal.level;
            }
        }

        void onProducer() {
            for (int seen = 0; seen < 10;) {
                if (seen < signal.level) {
                    seen++;
                }
            }
        }

        void onAtomic() {
            while (atomicGet(gate) == 0) {
                tries[0]++;
            }
        }

        void onWideAtomic() {
            while (wideGate.get() < 5) {
                tries[0]++;
            }
        }

        void onOwnFlag() {
            while (!flag.get()) {
                flag.set(tries[0]++ < 0);
            }
        }

        void onLock() {
            while (!slots.compareAndSet(0, 0, 1)) {
                tries[0]++;
            }
        }

        void onPermit() {
            int old;
            do {
                old = slots.get(0);
            } while (old == 0 || !slots.compareAndSet(0, old, old - 1));
        }

        void onOtherSlot() {
            int old;
            do {
                old = slots.get(1);
            } while (!slots.compareAndSet(0, old, 1));
        }

        void untilDisturbed() {
            int old;
            do {
                old = slots.get(0);
            } while (slots.compareAndSet(0, old, old));
        }

        void inRecursion() {
            if (!stop) {
                tries[0]++;
                inRecursion();
            }
        }

        int halvings(int n) {
            return n < limit ? 0 : 1 + halvings(n / 2);
        }

        void withoutWaiting() {
            int sum = stop ? 100 : 0;
            for (int k = 0; k < limit && !signal.isRaised(); k++) {
                sum += gate.get() + 1;
            }
            for (float error = 1; error > tolerance; error /= 2) {
                sum += 10;
            }
            for (int n = 8; n != 1; n /= 2) {
                sum += 10 * limit;
            }
            int low = 0;
            for (int high = 3; low < high;) {
                int middle = (low + high) / 2;
                low = sorted[middle] < 5 ? middle + 1 : low;
                high = sorted[middle] < 5 ? high : middle;
            }
            wideGate.updateAndGet(old -> old + 1);
            tries[getGlobalId()] = sum + 1000 * low + 10_000 * halvings(40);
        }

        void pacedByVolatiles() {
            int sum = 0;
            for (int k = 0; k < 25; k += limit) {
                sum++;
            }
            for (int n = 12_345; n > 0; n /= limit) {
                sum += 10;
            }
            float root = 9;
            while (Math.abs(root * root - 9) > tolerance) {
                root = (root + 9 / root) / 2;
            }
            int old;
            do {
                old = gate.get();
            } while (!gate.compareAndSet(old, Math.max(old, getGlobalId() * limit)));
            tries[getGlobalId()] = sum + 100 * (int) root;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "onStatic", "throughGetter", "untilThrow", "throughField",
        "onProducer", "onAtomic", "onWideAtomic", "inRecursion", "onBudget", "onLock", "onPermit",
        "onOtherSlot", "untilDisturbed", "onOwnFlag"})
    void waitingIsRefusedWithItsLine(String entry) {
        Throwable refusal = assertThrows(CompileFailedException.class,
            () -> new Polls().compile(entry, device()));
        assertContains(refusal.getMessage(), "WaitingTest.java:", " waits on ", "instead: ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "withScratch"})
    void thePoolAndTheHostSeeEachOthersWrites(String entry) {
        Polls kernel = new Polls();
        CompletableFuture<Void> stopper = CompletableFuture.runAsync(() -> {
            while (!kernel.started) {
                Thread.yield();
            }
            kernel.stop = true;
        });
        assertRan(Where.POOL, kernel.execute(entry, Range.create(4)));
        stopper.join();
        assertEquals(0, kernel.scratch);
        assertTrue(entry.equals("run") || kernel.tries[3] == 3);
    }

    @Test
    void otherReadsStayOnTheDevice() {
        Polls kernel = new Polls();
        kernel.execute("withoutWaiting", Range.create(4));
        assertEquals("", String.join("\n", warnings));
        assertRan(Where.SHARED_MEMORY, kernel);
        assertEquals(32_350, kernel.tries[3]);
        assertRan(Where.SHARED_MEMORY, kernel.execute("pacedByVolatiles", Range.create(4)));
        assertEquals(353, kernel.tries[3]);
        assertEquals(30, kernel.gate.get());
    }
}
