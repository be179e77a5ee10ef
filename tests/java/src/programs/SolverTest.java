package programs;

import static support.KernelAssertions.assertClose;
import static support.KernelAssertions.assertExact;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import org.junit.jupiter.api.Test;
import support.Computation;

/** Search by backtracking, and numerical methods whose every rounding must be the JVM's. */
class SolverTest {
    static final class Queens {
        private final int[] columns;
        private int solutions;

        Queens(int size) {
            columns = new int[size];
        }

        void place(int row, int column) {
            for (int above = 0; above < row; above++) {
                int distance = Math.abs(columns[above] - column);
                if (distance == 0 || distance == row - above) {
                    return;
                }
            }
            columns[row] = column;
            if (row + 1 == columns.length) {
                solutions++;
                return;
            }
            for (int next = 0; next < columns.length; next++) {
                place(row + 1, next);
            }
        }
    }

    /** Gaussian elimination, which pivots by swapping whole rows. */
    static double determinant(double[][] matrix) {
        double product = 1;
        for (int column = 0; column < matrix.length; column++) {
            for (int row = column + 1; row < matrix.length; row++) {
                if (Math.abs(matrix[row][column]) > Math.abs(matrix[column][column])) {
                    double[] spare = matrix[row];
                    matrix[row] = matrix[column];
                    matrix[column] = spare;
                    product = -product;
                }
            }
            double[] pivot = matrix[column];
            product *= pivot[column];
            for (int row = column + 1; row < matrix.length; row++) {
                double factor = matrix[row][column] / pivot[column];
                for (int k = column; k < pivot.length; k++) {
                    matrix[row][k] -= factor * pivot[k];
                }
            }
        }
        return product;
    }

    /** The classical Runge-Kutta method, from y(0) = 1 to y(1). */
    static double integrate(DoubleBinaryOperator slope, int steps) {
        double h = 1.0 / steps;
        double y = 1;
        for (int i = 0; i < steps; i++) {
            double k1 = slope.applyAsDouble(i * h, y);
            double k2 = slope.applyAsDouble((i + 0.5) * h, y + h / 2 * k1);
            double k3 = slope.applyAsDouble((i + 0.5) * h, y + h / 2 * k2);
            double k4 = slope.applyAsDouble((i + 1) * h, y + h * k3);
            y += h / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
        }
        return y;
    }

    @Test
    void countsPlacingsOfEightQueens() {
        int[] board = new int[8];
        long[] counts = new Computation() {
            @Override
            protected long compute(int firstColumn) {
                Queens queens = new Queens(board.length);
                queens.place(0, firstColumn);
                return queens.solutions;
            }
        }.assertSameAsJvm(board.length);
        assertExact(92L, Arrays.stream(counts).sum(), "solutions");
    }

    @Test
    void eliminatesInAMatrixSizedAtLaunch() {
        double[] nodes = {1, 2, 4, 7};
        long[] bits = new Computation() {
            @Override
            protected long compute(int shift) {
                double[][] vandermonde = new double[nodes.length][nodes.length];
                for (int row = 0; row < nodes.length; row++) {
                    double power = 1;
                    for (int column = 0; column < nodes.length; column++) {
                        vandermonde[row][column] = power;
                        power *= nodes[row] + shift / 7.0;
                    }
                }
                return Double.doubleToLongBits(determinant(vandermonde));
            }
        }.assertSameAsJvm(40);
        assertClose(540, Double.longBitsToDouble(bits[9]), 1e-9, "determinant");
    }

    @Test
    void integratesEquationsGivenAsLambdas() {
        long[] bits = new Computation() {
            @Override
            protected long compute(int item) {
                double rate = item / 8.0;
                return Double.doubleToLongBits(integrate(
                        item % 2 == 0 ? (t, y) -> rate * y : (t, y) -> Math.sqrt(t + y) - rate,
                        100 + item));
            }
        }.assertSameAsJvm(32);
        assertClose(Math.E, Double.longBitsToDouble(bits[8]), 1e-8, "e");
    }
}
