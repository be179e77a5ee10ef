package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/**
 * A large array of atomic counters can be used through a local variable and keeps its counts
 * between executions.
 */
class AtomicCountersInLocalVariableTest {
    @Test
    void atomicCountersInLocalVariable() {
        AtomicInteger[] counters = new AtomicInteger[50_000];
        for (int i = 0; i < counters.length; i++) {
            counters[i] = new AtomicInteger(i);
        }
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                AtomicInteger[] all = counters;
                atomicInc(all[getGlobalId() % 50_000]);
            }
        };
        kernel.execute(200_000);
        kernel.execute(100_000);
        assertOnDevice(kernel);
        for (int i = 0; i < counters.length; i++) {
            assertExact(i + 6, counters[i].get(), "counter " + i);
        }
    }
}
