package language.arithmetic;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Conditions become boolean values that can be stored, passed, compared and combined. */
class BooleanValuesTest {
    static boolean implies(boolean premise, boolean conclusion) {
        return !premise || conclusion;
    }

    static void fill(boolean[] out, int i) {
        boolean odd = i % 2 == 1, middle = i > 3 && i < 12;
        boolean either = odd;
        either |= i == 8;
        either ^= middle;
        out[4 * i] = odd == middle;
        out[4 * i + 1] = either;
        out[4 * i + 2] = implies(i > 5, odd != (i % 3 == 0));
        out[4 * i + 3] = !(odd & !middle);
    }

    @Test
    void booleanValues() {
        boolean[] out = new boolean[64], expected = new boolean[64];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                fill(out, getGlobalId());
            }
        };
        kernel.execute(16);
        assertOnDevice(kernel);
        for (int i = 0; i < 16; i++) {
            fill(expected, i);
        }
        assertExact(expected, out, "out");
    }
}
