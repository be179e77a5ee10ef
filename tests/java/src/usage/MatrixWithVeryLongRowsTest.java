package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A byte matrix with a few very long rows is read and written at its far ends. */
class MatrixWithVeryLongRowsTest {
    @Test
    void matrixWithVeryLongRows() {
        int last = 20_000_000;
        byte[][] matrix = new byte[3][last + 1];
        for (int r = 0; r < 3; r++) {
            matrix[r][0] = (byte) (r - 100);
        }
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                matrix[getGlobalId()][last] = matrix[2 - getGlobalId()][0];
            }
        };
        kernel.execute(3);
        assertOnDevice(kernel);
        for (int r = 0; r < 3; r++) {
            assertExact((byte) (-98 - r), matrix[r][last], "end of row " + r);
        }
    }
}
