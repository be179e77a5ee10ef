package tiles;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static tiles.Programs.compare;
import static tiles.Programs.floats;
import static tiles.Programs.ints;

import bc2cl.Parallel;

/** Loops that teams share. */
final class Teams {
    static final int KERNELS = 9;

    private static final int ROWS = 77;

    private Teams() {
    }

    public static void main(String[] arguments) {
        int n = 1100 + arguments.length;
        float[] matrix = floats(ROWS * n);
        float[] x = floats(n);
        evenRows(n, matrix, x);
        recurrences(n, matrix);
        unevenRows(matrix, x);
    }

    private static void evenRows(int n, float[] matrix, float[] x) {
        compare("products under a condition", ROWS, ROWS, out -> row -> {
            double sum = row;
            if (row % 5 != 3) {
                for (int k = n - 1; k >= row; k -= 2) {
                    sum += matrix[row * n + k] * (double) x[k];
                }
            }
            out[row] = (float) sum;
        });
        compare("inside another loop, into an array", ROWS, 3 * ROWS, out -> row -> {
            for (int part = 0; part < row % 4; part++) {
                for (int k = part; k < n - 15 * row; k++) {
                    out[3 * row + part] += matrix[row * n + k] * x[k - part];
                }
            }
        });
        compare("softmax", ROWS, ROWS * n, out -> row -> {
            float max = Float.NEGATIVE_INFINITY;
            for (int i = row * n; i < (row + 1) * n; i++) {
                max = Math.max(max, matrix[i]);
            }
            float sum = 0;
            for (int i = row * n; i < (row + 1) * n; i++) {
                out[i] = (float) StrictMath.exp(matrix[i] - max);
                sum += out[i];
            }
            for (int i = row * n; i < (row + 1) * n; i++) {
                out[i] /= sum;
            }
        });
    }

    private static void recurrences(int n, float[] matrix) {
        compare("the first maximum, and a count", ROWS, ROWS, out -> row -> {
            int best = -1;
            int positive = 0;
            float max = 0;
            for (int k = 0; k < n; k++) {
                float value = matrix[row * n + k];
                if (value > 0) {
                    positive++;
                }
                if (value > max) {
                    max = value;
                    best = k;
                }
            }
            out[row] = best * 2048 + positive;
        });
        compare("an average in place", ROWS, ROWS * n, out -> row -> {
            float average = 0;
            for (int k = 0; k < n; k++) {
                average = 0.75f * average + out[row * n + k];
                out[row * n + k] = average;
            }
        });
        compare("a recurrence through memory", ROWS, ROWS * n, out -> row -> {
            for (int k = 1; k < n; k++) {
                out[row * n + k] = 0.5f * out[row * n + k - 1] + matrix[row * n + k];
            }
        });
    }

    private static void unevenRows(float[] values, float[] x) {
        int[] starts = new int[ROWS + 1];
        for (int row = 0; row < ROWS; row++) {
            starts[row + 1] = starts[row] + (row % 20 == 7 ? 2500 : row % 4 * row);
        }
        int[] columns = ints(starts[ROWS], x.length);
        Programs.Line sparse = out -> row -> {
            float sum = 0;
            for (int k = starts[row]; k < starts[row + 1]; k++) {
                sum += values[k] * x[columns[k]];
            }
            out[row] = sum;
        };
        compare("sparse rows", ROWS, ROWS, sparse);
        compare("a search, and a load that a test guards", ROWS, ROWS, out -> row -> {
            int k = starts[row];
            float sum = 0;
            for (; k < starts[row + 1] && columns[k] != 3 * row; k++) {
                if (columns[k] >= 500) {
                    sum += x[columns[k] - 500];
                }
            }
            out[row] = sum + k;
        });
        columns[starts[47] + 2000] = -7;
        compare("a side exit", ROWS, ROWS, out -> row -> {
            float sum = 0;
            for (int k = starts[row]; k < starts[row + 1]; k++) {
                sum += columns[k] < 0 ? inTheJvm(k) : values[k];
            }
            out[row] = sum;
        });
        assertEquals("Index -7 out of bounds for length " + x.length,
                assertThrows(RuntimeException.class,
                    () -> Parallel.forEach(ROWS, sparse.writing(new float[ROWS])))
                        .getCause().getMessage());
    }

    private static synchronized int inTheJvm(int number) {
        return number;
    }
}
