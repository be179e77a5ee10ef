package hazards;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import support.FreshJvm;

/**
 * Large arrays come and go while the heap shrinks and grows, so an old address comes back on new
 * pages.
 */
class HeapPagesReplacedTest {
    static final class Increment extends Kernel {
        int[] in, out;

        @Override
        public void run() {
            out[getGlobalId()] = in[getGlobalId()] + 1;
        }
    }

    @Test
    void heapPagesReplaced() {
        new FreshJvm().options("-Xmx1g").run(getClass()).assertSuccess();
    }

    public static void main(String[] args) throws InterruptedException {
        int n = 1 << 25;
        Increment kernel = new Increment();
        for (int round = 0; round < 6; round++) {
            kernel.in = new int[n];
            kernel.out = new int[n];
            for (int call = 0; call < 6; call++) {
                int value = 10 * round + call;
                Arrays.fill(kernel.in, value);
                kernel.execute(n);
                assertOnDevice(kernel);
                for (int i = 0; i < n; i += 997) {
                    assertTrue(kernel.out[i] == value + 1,
                            "expected " + (value + 1) + ", got " + kernel.out[i]);
                }
                if (call == 3) {
                    System.gc();
                }
            }
            kernel.in = kernel.out = null;
            System.gc();
            Thread.sleep(300); // some collectors give pages back in the background
        }
    }
}
