package workloads;

import static common.Data.floats;
import static common.Data.onCores;
import static common.Data.sample;

import com.aparapi.Kernel;
import com.aparapi.Range;

/** The pull of every body on every other, with data that stays on the device. */
final class Gravity extends Kernel {
    final int n;
    final float[] x, y, z, pull;

    Gravity(int n) {
        this.n = n;
        x = floats(n);
        y = floats(n);
        z = floats(n);
        pull = new float[n];
    }

    float pullOn(int i) {
        float ax = 0, ay = 0, az = 0;
        for (int j = 0; j < n; j++) {
            float dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
            float inverse = rsqrt(dx * dx + dy * dy + dz * dz + 0.01f),
                  cube = inverse * inverse * inverse;
            ax += dx * cube;
            ay += dy * cube;
            az += dz * cube;
        }
        return sqrt(ax * ax + ay * ay + az * az);
    }

    @Override
    public void run() {
        int i = getGlobalId();
        pull[i] = pullOn(i);
    }

    static Job nbody(boolean large) {
        int n = large ? 1 << 17 : 1 << 12;
        Gravity kernel = new Gravity(n);
        kernel.setExplicit(true);
        kernel.put(kernel.x).put(kernel.y).put(kernel.z);
        Runnable stream = onCores(n, i -> kernel.pull[i] = kernel.pullOn(i));
        return new Job(kernel, () -> kernel.execute(Range.create(n)), stream, () -> {
            kernel.get(kernel.pull);
            sample(n, 1e-2, kernel::pullOn, i -> kernel.pull[i]);
        });
    }
}
