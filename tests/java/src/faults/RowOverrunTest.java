package faults;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** An index past the end of a row throws instead of reaching the next row. */
class RowOverrunTest {
    @Test
    void rowOverrun() {
        int[][] grid = new int[3][4];
        int[] column = {3};
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                grid[1][column[0]] = 9;
            }
        };
        kernel.execute(1);
        assertOnDevice(kernel);

        column[0] = 4;
        assertFailsWith(ArrayIndexOutOfBoundsException.class, () -> kernel.execute(1));
        assertExact(new int[][] {{0, 0, 0, 0}, {0, 0, 0, 9}, {0, 0, 0, 0}}, grid, "grid");
    }
}
