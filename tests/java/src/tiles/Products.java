package tiles;

import static tiles.Programs.comparePlane;
import static tiles.Programs.floats;

/** Loops whose loads rows and columns share. No size is a multiple of a tile's. */
final class Products {
    static final int KERNELS = 3;

    private Products() {
    }

    public static void main(String[] arguments) {
        int width = 139 + arguments.length;
        int height = 70 + arguments.length;
        for (int n : new int[] {53, 5, 32}) {
            float[] a = floats(height * n);
            float[] b = floats(n * width);
            comparePlane("matrices", width, height, out -> (x, y) -> {
                for (int k = 0; k < n; k++) {
                    int at = y * width + x;
                    out[at] = Math.fma(a[y * n + k], b[k * width + x], out[at]);
                }
            });
        }
        int n = 41 + arguments.length;
        float[][] left = Programs.rows(width, row -> floats(n));
        float[] right = floats(height * n);
        for (int row = 0; row < width; row++) {
            left[row][row % n] = row;
        }
        comparePlane("distances in doubles, with a maximum", width, height, out -> (i, j) -> {
            double sum = i;
            float most = 0;
            for (int k = 0; k < n; k++) {
                float difference = left[i][k] - 2 * right[j * n + k];
                sum += difference * difference;
                if (difference > most) {
                    most = difference;
                }
            }
            out[i * height + j] = (float) Math.sqrt(sum) + most;
        });
        float[] few = floats(20 * n);
        comparePlane("behind a guard", width, height, out -> (x, y) -> {
            if (x < 20 && y <= x) {
                float sum = 0;
                for (int k = 0; k < n; k++) {
                    sum += few[x * n + k] * right[y * n + k];
                }
                out[y * width + x] = sum;
            }
        });
    }
}
