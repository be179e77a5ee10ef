package objects.made;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Records merge across branches and are carried round a loop while older ones stay alive. */
class RecordAcrossControlFlowTest {
    record Pair(long first, long second) {
        Pair next() {
            return new Pair(second, first + second);
        }
    }

    static long walk(int n) {
        Pair current = n % 2 == 0 ? new Pair(0, 1) : new Pair(2, 1);
        Pair previous = current, lastEven = current;
        for (int k = 0; k < n; k++) {
            previous = current;
            current = current.next();
            if (current.first() % 2 == 0) {
                lastEven = current;
            }
        }
        return current.second() - 3 * previous.first() + 7 * lastEven.second();
    }

    @Test
    void recordAcrossControlFlow() {
        long[] out = new long[64];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = walk(getGlobalId());
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(walk(i), out[i], "walk " + i);
        }
    }
}
