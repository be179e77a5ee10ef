package objects.made;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** System.arraycopy, Arrays.fill and clone work on private arrays, overlapping ranges included. */
class ArrayUtilitiesTest {
    static void rearrange(int[] in, int[] out, int i) {
        int[] row = new int[8];
        Arrays.fill(row, -i);
        System.arraycopy(in, i, row, 1, 5);
        int[] before = row.clone();
        System.arraycopy(row, 0, row, 2, 6);
        System.arraycopy(row, 3, row, 2, i % 4);
        Arrays.fill(row, 0, i % 3, before[4]);
        System.arraycopy(row, 0, out, 8 * i, 8);
    }

    @Test
    void arrayUtilities() {
        int[] in = IntStream.range(100, 124).toArray();
        int[] out = new int[128], expected = new int[128];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                rearrange(in, out, getGlobalId());
            }
        };
        kernel.execute(16);
        assertOnDevice(kernel);
        for (int i = 0; i < 16; i++) {
            rearrange(in, expected, i);
        }
        assertExact(expected, out, "out");
    }
}
