package rivals;

import static common.Data.floats;
import static common.Data.ints;
import static common.Data.onCores;
import static common.Data.sample;

import bc2cl.Builtins;
import bc2cl.Scope;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The loops for which numerical libraries have one tuned routine each. */
final class Primitives {
    private Primitives() {
    }

    static double saxpy(Way way) {
        int n = way.size(1 << 27, 1 << 23);
        float[] x = floats(n), y = floats(n), z = new float[n];
        double millis = way.time(Scope.keep(x, y, z),
            () -> way.forEach(n, i -> z[i] = 2.5f * x[i] + y[i]));
        sample(n, 0, i -> 2.5f * x[i] + y[i], i -> z[i]);
        return millis;
    }

    static double dot(Way way) {
        int n = way.size(1 << 27, 1 << 23);
        float[] x = floats(n), y = floats(n), result = {0};
        double millis = way.time(Scope.keep(x, y), () -> result[0] = way.sum(n, i -> x[i] * y[i]));
        double expected = IntStream.range(0, n).parallel().mapToDouble(i -> x[i] * y[i]).sum();
        sample(1, 1e-4, i -> expected, i -> result[0]);
        return millis;
    }

    static double prefixSum(Way way) {
        int n = way.size(1 << 27, 1 << 23);
        int[] values = ints(n, 8), sums = new int[n];
        double millis = way.time(Scope.keep(values, sums), () -> way.prefixSum(values, sums));
        Arrays.parallelPrefix(values, Integer::sum);
        sample(n, 0, i -> values[i], i -> sums[i]);
        return millis;
    }

    static double transpose(Way way) {
        int n = way.size(8192, 2048);
        float[] from = floats(n * n), to = new float[n * n];
        double millis = way.time(Scope.keep(from, to),
            () -> way.forEach(n, n, (x, y) -> to[x * n + y] = from[y * n + x]));
        sample(n * n, 0, i -> from[i % n * n + i / n], i -> to[i]);
        return millis;
    }

    static double matvec(Way way) {
        int rows = way.size(14336, 2048), columns = way.size(4096, 2048);
        float[] matrix = floats(rows * columns), x = floats(columns), y = new float[rows];
        double millis = way.time(Scope.keep(matrix, x, y),
            () -> way.forEach(rows, row -> y[row] = rowTimes(matrix, row, x)));
        sample(rows, 0, row -> rowTimes(matrix, row, x), row -> y[row]);
        return millis;
    }

    private static float rowTimes(float[] matrix, int row, float[] vector) {
        float sum = 0;
        for (int column = 0; column < vector.length; column++) {
            sum += matrix[row * vector.length + column] * vector[column];
        }
        return sum;
    }

    static double softmax(Way way) {
        int rows = way.size(32768, 2048), columns = 2048;
        float[] in = floats(rows * columns), out = new float[in.length];
        double millis = way.time(Scope.keep(in, out), () -> way.forEach(rows,
            row -> softmaxOfRow(in, out, row * columns, (row + 1) * columns)));
        float[] expected = new float[in.length];
        onCores(rows, row -> softmaxOfRow(in, expected, row * columns, (row + 1) * columns)).run();
        sample(in.length, 1e-5, i -> expected[i] * columns, i -> out[i] * columns);
        return millis;
    }

    private static void softmaxOfRow(float[] in, float[] out, int from, int to) {
        float max = Float.NEGATIVE_INFINITY, sum = 0;
        for (int i = from; i < to; i++) {
            max = Math.max(max, in[i]);
        }
        for (int i = from; i < to; i++) {
            sum += out[i] = (float) Math.exp(in[i] - max);
        }
        for (int i = from; i < to; i++) {
            out[i] /= sum;
        }
    }

    static double matmul(Way way) {
        int n = way.size(4096, 1024);
        float[] a = floats(n * n), b = floats(n * n), c = new float[n * n];
        double millis = way.time(Scope.keep(a, b, c),
            () -> way.forEach(n, n, (x, y) -> c[y * n + x] = entry(a, b, n, y, x)));
        sample(n * n, 0, i -> entry(a, b, n, i / n, i % n), i -> c[i]);
        return millis;
    }

    private static float entry(float[] a, float[] b, int n, int row, int column) {
        float sum = 0;
        for (int k = 0; k < n; k++) {
            sum = Math.fma(a[row * n + k], b[k * n + column], sum);
        }
        return sum;
    }

    static double sparse(Way way) {
        int n = way.size(1 << 21, 1 << 17);
        int[] starts = new int[n + 1];
        for (int row = 0; row < n; row++) {
            starts[row + 1] = starts[row] + (row % 64 == 0 ? 1024 : 8 + row % 17);
        }
        int[] columns = ints(starts[n], n);
        float[] values = floats(starts[n]), x = floats(n), y = new float[n];
        double millis = way.time(Scope.keep(starts, columns, values, x, y),
            () -> way.forEach(n, row -> y[row] = sparseRow(starts, columns, values, x, row)));
        sample(n, 0, row -> sparseRow(starts, columns, values, x, row), row -> y[row]);
        return millis;
    }

    private static float sparseRow(
            int[] starts, int[] columns, float[] values, float[] x, int row) {
        float sum = 0;
        for (int k = starts[row]; k < starts[row + 1]; k++) {
            sum += values[k] * x[columns[k]];
        }
        return sum;
    }

    static double stencil(Way way) {
        int n = way.size(512, 192), inner = n - 2;
        float[] u = floats(n * n * n), next = new float[u.length];
        double millis = way.time(Scope.keep(u, next),
            () -> way.forEach(inner, inner, inner, (x, y, z) -> {
                int i = ((z + 1) * n + y + 1) * n + x + 1;
                next[i] = smoothed(u, n, i);
            }));
        int[] cells = IntStream.range(0, inner).map(k -> (k + 1) * (n * n + n + 1)).toArray();
        sample(inner, 0, k -> smoothed(u, n, cells[k]), k -> next[cells[k]]);
        return millis;
    }

    private static float smoothed(float[] u, int n, int i) {
        return (u[i - 1] + u[i + 1] + u[i - n] + u[i + n] + u[i - n * n] + u[i + n * n]) * 0.125f
                + u[i] * 0.25f;
    }

    static double groupSum(Way way) {
        int n = way.size(1 << 26, 1 << 22), groups = 1024;
        int[] keys = ints(n, groups);
        float[] values = floats(n), sums = new float[groups];
        IntConsumer add = way == Way.LOOP ? i -> sums[keys[i]] += values[i]
                : i -> Builtins.atomicAdd(sums, keys[i], values[i]);
        double millis = way.time(Scope.keep(keys, values, sums), () -> {
            way.forEach(groups, group -> sums[group] = 0);
            way.forEach(n, add);
        });
        double[] expected = new double[groups];
        for (int i = 0; i < n; i++) {
            expected[keys[i]] += values[i];
        }
        sample(groups, 1e-3, group -> expected[group], group -> sums[group]);
        return millis;
    }
}
