package language.arithmetic;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * One addition, subtraction, multiplication, division or square root is correctly rounded,
 * subnormals included.
 */
class FloatingPointOperationsTest {
    static void compute(float x, float y, double a, double b, double[] out, int at) {
        out[at] = x + y;
        out[at + 1] = x - y;
        out[at + 2] = x * y;
        out[at + 3] = x / y;
        out[at + 4] = (float) Math.sqrt(x);
        out[at + 5] = a + b;
        out[at + 6] = a - b;
        out[at + 7] = a * b;
        out[at + 8] = a / b;
        out[at + 9] = Math.sqrt(a);
    }

    @Test
    void floatingPointOperations() {
        int count = 1024;
        Random random = new Random(1);
        float[] floats = new float[count + 1];
        double[] doubles = new double[count + 1];
        for (int i = 0; i <= count; i++) {
            floats[i] = i % 16 < 2 ? random.nextFloat() * Float.MIN_NORMAL
                                   : random.nextFloat() * 100 - 10;
            doubles[i] = i % 16 < 2 ? random.nextDouble() * Double.MIN_NORMAL
                                    : random.nextDouble() * 100 - 10;
        }
        double[] out = new double[10 * count], expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                compute(floats[i], floats[i + 1], doubles[i], doubles[i + 1], out, 10 * i);
            }
        };
        kernel.execute(count);
        assertOnDevice(kernel);
        for (int i = 0; i < count; i++) {
            compute(floats[i], floats[i + 1], doubles[i], doubles[i + 1], expected, 10 * i);
        }
        assertExact(expected, out, "out");
    }
}
