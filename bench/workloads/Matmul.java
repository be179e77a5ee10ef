package workloads;

import static common.Data.floats;
import static common.Data.onCores;
import static common.Data.sample;

import com.aparapi.Kernel;
import com.aparapi.Range;

/** Multiplies flat matrices that stay on the device. */
final class Matmul extends Kernel {
    final int n;
    final float[] a, b, c;

    Matmul(int n) {
        this.n = n;
        a = floats(n * n);
        b = floats(n * n);
        c = new float[n * n];
    }

    float dot(int row, int column) {
        float sum = 0;
        for (int k = 0; k < n; k++) {
            sum += a[row * n + k] * b[k * n + column];
        }
        return sum;
    }

    @Override
    public void run() {
        int column = getGlobalId(0), row = getGlobalId(1);
        c[row * n + column] = dot(row, column);
    }

    static Job matmul(boolean large) {
        int n = large ? 4096 : 512;
        Matmul kernel = new Matmul(n);
        kernel.setExplicit(true);
        kernel.put(kernel.a).put(kernel.b);
        Range range = Range.create2D(n, n);
        Runnable check = () -> {
            kernel.get(kernel.c);
            sample(n * n, 1e-4, i -> kernel.dot(i / n, i % n), i -> kernel.c[i]);
        };
        Runnable stream = onCores(n * n, i -> kernel.c[i] = kernel.dot(i / n, i % n));
        return new Job(kernel, () -> kernel.execute(range), stream, check);
    }
}
