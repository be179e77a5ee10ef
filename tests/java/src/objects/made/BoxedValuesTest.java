package objects.made;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Primitives are boxed and unboxed in the kernel, and boxes made on the host are read. */
class BoxedValuesTest {
    static Integer halfIfEven(int n) {
        return n % 2 == 0 ? Integer.valueOf(n / 2) : null;
    }

    static double compute(Integer[] boxes, Double weight, int i) {
        Long total = 0L;
        for (Integer box : boxes) {
            total += box;
        }
        Integer half = halfIfEven(i);
        Boolean found = half != null && half.equals(boxes[0]);
        return (found ? -total : total + i) * weight;
    }

    @Test
    void boxedValues() {
        Integer[] boxes = {3, 1000, -7};
        Double weight = 0.5;
        double[] out = new double[16];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = compute(boxes, weight, getGlobalId());
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(compute(boxes, weight, i), out[i], "out " + i);
        }
    }
}
