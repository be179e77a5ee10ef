package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Lambdas, string concatenation and a private nestmate call in a kernel's class do not keep it off
 * the device.
 */
class KernelClassWithLambdasTest {
    private static int scramble(int v) {
        return v ^ v << 3;
    }

    static class Worker extends Kernel {
        private final int[] data = IntStream.range(0, 32).map(i -> i * i).toArray();

        String label(int i) {
            return "data[" + i + "]";
        }

        @Override
        public void run() {
            data[getGlobalId()] = scramble(data[getGlobalId()]);
        }
    }

    @Test
    void kernelClassWithLambdas() {
        Worker kernel = new Worker();
        kernel.execute(32);
        assertOnDevice(kernel);
        for (int i = 0; i < 32; i++) {
            assertExact(scramble(i * i), kernel.data[i], kernel.label(i));
        }
    }
}
