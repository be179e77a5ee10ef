package language.control;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * The conditional operators skip the side effects of their right operand, and the bitwise ones do
 * not.
 */
class ShortCircuitEffectsTest {
    static boolean note(int[] trace, int item, int step) {
        trace[item] = trace[item] * 8 + step;
        return (item >> step & 1) != 0;
    }

    static void decide(int[] trace, int[] out, int i) {
        int count = 0;
        if (note(trace, i, 1) && note(trace, i, 2) || !note(trace, i, 3) && ++count > 0) {
            count += 10;
        }
        if (note(trace, i, 4) | note(trace, i, 5)) {
            count += 100;
        }
        if (i % 2 == 0 || (count *= 2) > 50) {
            count += 1000;
        }
        out[i] = count;
    }

    @Test
    void shortCircuitEffects() {
        int[] trace = new int[64], out = new int[64];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                decide(trace, out, getGlobalId());
            }
        };
        kernel.execute(64);
        assertOnDevice(kernel);
        int[] expectedTrace = new int[64], expected = new int[64];
        for (int i = 0; i < 64; i++) {
            decide(expectedTrace, expected, i);
        }
        assertExact(expectedTrace, trace, "trace");
        assertExact(expected, out, "out");
    }
}
