package objects.handlers;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * An assert keeps the kernel on the device and is evaluated exactly when the host would evaluate
 * it.
 */
class AssertStatementTest {
    static int halve(int n, int[] evaluations) {
        assert++ evaluations[n] > 0;
        assert n >= 0 : "negative: " + n;
        return n / 2;
    }

    @Test
    void assertStatement() {
        int[] out = new int[16], evaluations = new int[16], expectedEvaluations = new int[16];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = halve(getGlobalId(), evaluations);
            }
        };
        kernel.execute(16);
        assertOnDevice(kernel);
        for (int i = 0; i < 16; i++) {
            assertExact(halve(i, expectedEvaluations), out[i], "out " + i);
        }
        assertExact(expectedEvaluations, evaluations, "evaluations");
    }
}
