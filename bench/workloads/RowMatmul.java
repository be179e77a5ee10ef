package workloads;

import static common.Data.floats;
import static common.Data.onCores;
import static common.Data.sample;

import com.aparapi.Kernel;
import com.aparapi.Range;

/** Multiplies matrices that are arrays of rows. */
final class RowMatmul extends Kernel {
    final int n;
    final float[][] a, b, c;

    RowMatmul(int n) {
        this.n = n;
        a = new float[n][];
        b = new float[n][];
        c = new float[n][n];
        for (int i = 0; i < n; i++) {
            a[i] = floats(n);
            b[i] = floats(n);
        }
    }

    float dot(int row, int column) {
        float sum = 0;
        for (int k = 0; k < n; k++) {
            sum += a[row][k] * b[k][column];
        }
        return sum;
    }

    @Override
    public void run() {
        int column = getGlobalId(0), row = getGlobalId(1);
        c[row][column] = dot(row, column);
    }

    static Job matmul2dArrays(boolean large) {
        int n = large ? 2048 : 384;
        RowMatmul kernel = new RowMatmul(n);
        Range range = Range.create2D(n, n);
        Runnable check = () -> sample(
                n * n, 1e-4, i -> kernel.dot(i / n, i % n), i -> kernel.c[i / n][i % n]);
        Runnable stream = onCores(n * n, i -> kernel.c[i / n][i % n] = kernel.dot(i / n, i % n));
        return new Job(kernel, () -> kernel.execute(range), stream, check);
    }
}
