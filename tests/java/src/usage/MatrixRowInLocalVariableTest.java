package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A matrix and one of its rows can be held in local variables and written through them. */
class MatrixRowInLocalVariableTest {
    @Test
    void matrixRowInLocalVariable() {
        int[][] matrix = new int[12][5];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int r = getGlobalId();
                int[][] rows = matrix;
                int[] row = rows[r];
                for (int c = 0; c < row.length; c++) {
                    row[c] = 10 * r + c;
                }
            }
        };
        kernel.execute(12);
        assertOnDevice(kernel);
        for (int r = 0; r < 12; r++) {
            for (int c = 0; c < 5; c++) {
                assertExact(10 * r + c, matrix[r][c], "matrix[" + r + "][" + c + "]");
            }
        }
    }
}
