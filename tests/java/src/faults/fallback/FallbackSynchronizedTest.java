package faults.fallback;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertExact;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A kernel with a synchronized block or method falls back and loses no update. */
class FallbackSynchronizedTest {
    static final class Tally {
        final long[] total = new long[1];

        synchronized void add(int n) {
            total[0] += n;
        }
    }

    @Test
    void fallbackSynchronized() {
        long[] total = new long[1];
        Kernel block = new Kernel() {
            @Override
            public void run() {
                synchronized (total) {
                    total[0] += getGlobalId();
                }
            }
        };
        block.execute(4096);
        assertTrue(!block.isRunningCL(), "claims to run on OpenCL");
        assertExact(4096L * 4095 / 2, total[0], "block");

        Tally tally = new Tally();
        Kernel method = new Kernel() {
            @Override
            public void run() {
                tally.add(getGlobalId());
            }
        };
        method.execute(4096);
        assertTrue(!method.isRunningCL(), "claims to run on OpenCL");
        assertExact(4096L * 4095 / 2, tally.total[0], "method");
    }
}
