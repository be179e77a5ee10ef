package faults;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Creating an array of negative size throws, wherever the kernel runs. */
class NegativeArraySizeTest {
    @Test
    void negativeArraySize() {
        int[] sizes = {0, 1, 2, 3}, out = new int[4];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int[] scratch = new int[sizes[getGlobalId()]];
                out[getGlobalId()] = scratch.length;
            }
        };
        kernel.execute(4);
        assertExact(sizes, out, "out");

        sizes[2] = -1;
        assertFailsWith(NegativeArraySizeException.class, () -> kernel.execute(4));
    }
}
