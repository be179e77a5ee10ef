package language.control;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** The enhanced for statement visits every element of an array in order. */
class LoopForEachTest {
    @Test
    void loopForEach() {
        int[] digits = {4, 0, 9, 6};
        int[] out = new int[16];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int number = getGlobalId();
                for (int digit : digits) {
                    number = number * 10 + digit;
                }
                out[getGlobalId()] = number;
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(i * 10_000 + 4096, out[i], "out " + i);
        }
    }
}
