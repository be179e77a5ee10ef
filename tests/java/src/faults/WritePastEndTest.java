package faults;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * A range larger than the array throws, harms no neighbouring array, and the kernel works again
 * afterwards.
 */
class WritePastEndTest {
    @Test
    void writePastEnd() {
        int[] before = new int[256], out = new int[64], after = new int[256];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                out[i] = i + 1 + before[i] + after[i];
            }
        };
        kernel.execute(64);
        assertOnDevice(kernel);

        assertFailsWith(ArrayIndexOutOfBoundsException.class, () -> kernel.execute(256));
        assertExact(new int[256], before, "before");
        assertExact(new int[256], after, "after");
        System.gc();

        Arrays.fill(out, 0);
        kernel.execute(64);
        assertOnDevice(kernel);
        assertExact(IntStream.rangeClosed(1, 64).toArray(), out, "out");
    }
}
