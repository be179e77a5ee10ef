package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Three-dimensional arrays whose three sizes all differ are read and written whole. */
class BoxWithUnequalSidesTest {
    @Test
    void boxWithUnequalSides() {
        int[][][] in = new int[2][7][3], out = new int[3][2][7], expected = new int[3][2][7];
        for (int i = 0; i < 42; i++) {
            in[i / 21][i / 3 % 7][i % 3] = expected[i % 3][i / 21][i / 3 % 7] = i + 1;
        }
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId(), x = i / 21, y = i / 3 % 7, z = i % 3;
                out[z][x][y] = in[x][y][z];
            }
        };
        kernel.execute(42);
        assertOnDevice(kernel);
        assertExact(expected, out, "out");
    }
}
