package language.arithmetic;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Java rounds a product before adding to it and never regroups a sum (JLS 15.4, 15.18.2); only fma
 * fuses.
 */
class ProductsRoundBeforeSumsTest {
    static final int TERMS = 64;

    static void compute(float[] floats, double[] doubles, int i, double[] out) {
        float x = floats[i], y = floats[i + 1], dot = 0;
        double a = doubles[i], b = doubles[i + 1], horner = 0;
        for (int k = 0; k < TERMS; k++) {
            dot += floats[i + k] * floats[i + TERMS - k];
            horner = horner * a + doubles[i + k];
        }
        out[6 * i] = x * x - y * y;
        out[6 * i + 1] = a * a - b * b;
        out[6 * i + 2] = dot;
        out[6 * i + 3] = horner;
        out[6 * i + 4] = x / 3 + 1e8f - 1e8f + y / 7;
        out[6 * i + 5] = Math.fma(x, y, -(x * y));
    }

    @Test
    void productsRoundBeforeSums() {
        int count = 1024;
        Random random = new Random(2);
        float[] floats = new float[count + TERMS + 1];
        double[] doubles = random.doubles(floats.length, -1, 1).toArray();
        for (int i = 0; i < floats.length; i++) {
            floats[i] = random.nextFloat() * 100 - 50;
        }
        double[] out = new double[6 * count], expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                compute(floats, doubles, getGlobalId(), out);
            }
        };
        kernel.execute(count);
        assertOnDevice(kernel);
        for (int i = 0; i < count; i++) {
            compute(floats, doubles, i, expected);
        }
        assertExact(expected, out, "out");
    }
}
