package rivals;

import static common.Data.floats;
import static common.Data.sample;

import bc2cl.Scope;

/** Many short loops, each of which needs the one before, so that the cost of a call counts. */
final class Iterations {
    private static final int STEPS = 100;

    private Iterations() {
    }

    static double chain(Way way) {
        int n = 4096;
        float[] a = new float[n], b = new float[n];
        double millis = way.time(Scope.keep(a).scratch(b), () -> {
            way.forEach(n, i -> a[i] = i);
            for (int step = 0; step < STEPS; step += 2) {
                way.forEach(n, i -> b[i] = a[n - 1 - i] + 1);
                way.forEach(n, i -> a[i] = b[n - 1 - i] + 1);
            }
        });
        sample(n, 0, i -> i + STEPS, i -> a[i]);
        return millis;
    }

    /** Conjugate gradients on a grid, with the usual names: r is the residual of A x = b. */
    static double solver(Way way) {
        int side = way.size(1024, 256), n = side * side;
        float[] b = floats(n), x = new float[n], r = new float[n];
        float[] p = new float[n], q = new float[n];
        double millis = way.time(Scope.keep(b, x, r).scratch(p, q), () -> {
            way.forEach(n, i -> {
                x[i] = 0;
                r[i] = p[i] = b[i];
            });
            float norm = way.sum(n, i -> r[i] * r[i]);
            for (int step = 0; step < STEPS; step++) {
                way.forEach(n, i -> q[i] = laplacian(p, side, i));
                float alpha = norm / way.sum(n, i -> p[i] * q[i]);
                way.forEach(n, i -> {
                    x[i] += alpha * p[i];
                    r[i] -= alpha * q[i];
                });
                float next = way.sum(n, i -> r[i] * r[i]), beta = next / norm;
                way.forEach(n, i -> p[i] = r[i] + beta * p[i]);
                norm = next;
            }
        });
        sample(n, 0.1, i -> b[i] - laplacian(x, side, i), i -> r[i]);
        return millis;
    }

    private static float laplacian(float[] grid, int side, int i) {
        int x = i % side, y = i / side;
        return 4 * grid[i] - (x > 0 ? grid[i - 1] : 0) - (x < side - 1 ? grid[i + 1] : 0)
                - (y > 0 ? grid[i - side] : 0) - (y < side - 1 ? grid[i + side] : 0);
    }
}
