package language.arrays;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import org.junit.jupiter.api.Test;

/** Arrays of two and three dimensions are read and written under a three-dimensional range. */
class RectangularArraysTest {
    @Test
    void rectangularArrays() {
        int[][] plane = new int[3][5];
        for (int y = 0; y < 3; y++) {
            for (int x = 0; x < 5; x++) {
                plane[y][x] = 10 * y + x;
            }
        }
        float[][][] cube = new float[2][3][5];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int x = getGlobalId(0), y = getGlobalId(1), z = getGlobalId(2);
                cube[z][y][x] = plane[y][x] + 100 * z + 1000 * plane[y].length;
            }
        };
        kernel.execute(Range.create3D(5, 3, 2));
        assertOnDevice(kernel);
        for (int z = 0; z < 2; z++) {
            for (int y = 0; y < 3; y++) {
                for (int x = 0; x < 5; x++) {
                    assertExact(5000f + 100 * z + 10 * y + x, cube[z][y][x], "cube");
                }
            }
        }
    }
}
