package objects.made;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * A mutable object created in the kernel starts with its initialisers and is changed by the methods
 * it is passed to.
 */
class MutableObjectInKernelTest {
    static final class Summary {
        int count;
        long sum;
        int least = Integer.MAX_VALUE;

        Summary add(int value) {
            count++;
            sum += value;
            if (value < least) {
                least = value;
            }
            return this;
        }
    }

    static void addSquares(Summary summary, int from, int to) {
        for (int k = from; k < to; k++) {
            summary.add(k * k);
        }
    }

    static long summarise(int n) {
        Summary summary = new Summary();
        addSquares(summary, n, 2 * n);
        summary.add(50).add(60);
        return summary.sum * 10_000 + summary.least * 100 + summary.count;
    }

    @Test
    void mutableObjectInKernel() {
        long[] out = new long[32];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = summarise(getGlobalId());
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(summarise(i), out[i], "out " + i);
        }
    }
}
