package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** After cleanUpArrays a kernel takes new arrays and still runs on the device. */
class CleanUpArraysThenRunTest {
    static final class Subject extends Kernel {
        int[] out;

        @Override
        public void run() {
            out[getGlobalId()] = getGlobalId() + 7;
        }
    }

    @Test
    void cleanUpArraysThenRun() {
        Subject kernel = new Subject();
        for (int size : new int[] {64, 192}) {
            int[] out = kernel.out = new int[size];
            kernel.execute(size);
            assertOnDevice(kernel);
            kernel.cleanUpArrays();
            for (int i = 0; i < size; i++) {
                assertExact(i + 7, out[i], "out[" + i + "]");
            }
        }
    }
}
