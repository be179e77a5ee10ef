package language.control;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * Conditional expressions nest as values, conditions, indexes and arguments, with Java's numeric
 * promotion.
 */
class NestedTernariesTest {
    static double pick(int a, int b, int[] table) {
        int sign = a < b ? -1 : a > b ? 1 : 0;
        int nested = (a > 2 ? b > 2 : b < 2) ? (a == b ? 10 : 20) : (a % 2 == 0 ? 30 : 40);
        int element = table[a > b ? (a > 4 ? 0 : 1) : 2];
        double promoted = sign == 0 ? 16_777_217 + a : 0.5f;
        return promoted + Math.max(sign > 0 ? nested : -nested, b == 3 ? element : sign) + element;
    }

    @Test
    void nestedTernaries() {
        int[] table = {100, 200, 300};
        double[] out = new double[36];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                out[i] = pick(i / 6, i % 6, table);
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(pick(i / 6, i % 6, table), out[i], "out " + i);
        }
    }
}
