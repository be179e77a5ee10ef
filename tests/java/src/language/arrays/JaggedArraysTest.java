package language.arrays;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** The rows of a jagged array keep their own lengths, empty rows included. */
class JaggedArraysTest {
    @Test
    void jaggedArrays() {
        int[][] rows = {{1, 2}, {}, {3, 4, 5, 6, 7}, {8}};
        int[] lengths = new int[4];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                lengths[i] = rows[i].length;
                for (int k = 1; k < rows[i].length; k++) {
                    rows[i][k] += rows[i][k - 1];
                }
            }
        };
        kernel.execute(4);
        assertOnDevice(kernel);
        assertExact(new int[] {2, 0, 5, 1}, lengths, "lengths");
        assertExact(new int[][] {{1, 3}, {}, {3, 7, 12, 18, 25}, {8}}, rows, "rows");
    }
}
