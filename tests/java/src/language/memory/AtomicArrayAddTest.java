package language.memory;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** atomicAdd on an int array loses no update and returns the previous value. */
class AtomicArrayAddTest {
    @Test
    void atomicArrayAdd() {
        int[] counters = new int[4], tickets = new int[1024];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                tickets[i] = atomicAdd(counters, 0, 1);
                atomicAdd(counters, 1 + i % 3, 2);
            }
        };
        kernel.execute(1024);
        assertOnDevice(kernel);
        assertExact(new int[] {1024, 684, 682, 682}, counters, "counters");
        Arrays.sort(tickets);
        assertExact(IntStream.range(0, 1024).toArray(), tickets, "tickets");
    }
}
