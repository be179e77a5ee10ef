package language.control;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Variables of different types that share a local slot or a name keep their own values. */
class SlotReuseTest {
    static double mix(int n, int[] ints, float[] floats) {
        double total = 0;
        if (n % 2 == 0) {
            long value = (long) n << 35;
            total += value;
        } else {
            float value = n / 4f;
            int twice = 2 * n;
            total += value + twice;
        }
        {
            int[] values = ints;
            total += values[n % 3];
        }
        {
            float[] values = floats;
            total += values[n % 2];
        }
        for (int step = 0; step < 3; step++) {
            total += step;
        }
        for (double step = 0.5; step < 3; step++) {
            total += step;
        }
        int late;
        if (n > 7) {
            late = 1;
        } else {
            late = -1;
        }
        return total + late;
    }

    @Test
    void slotReuse() {
        int[] ints = {10, 20, 30};
        float[] floats = {0.125f, 0.625f};
        double[] out = new double[16];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = mix(getGlobalId(), ints, floats);
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(mix(i, ints, floats), out[i], "out " + i);
        }
    }
}
