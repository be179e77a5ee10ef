package objects.calls;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;

/**
 * Lambdas, method references and anonymous classes are created in the kernel and passed to a
 * method.
 */
class LambdaInKernelTest {
    static int fold(int[] values, int start, IntBinaryOperator step) {
        for (int value : values) {
            start = step.applyAsInt(start, value);
        }
        return start;
    }

    static int compute(int[] values, int n) {
        IntBinaryOperator extreme = n % 2 == 0 ? Math::max : Math::min;
        IntBinaryOperator counter = new IntBinaryOperator() {
            @Override
            public int applyAsInt(int count, int value) {
                return value > n ? count + 1 : count;
            }
        };
        return fold(values, 0, (hash, value) -> hash * n + value) + fold(values, n, extreme)
                + fold(values, 0, counter);
    }

    @Test
    void lambdaInKernel() {
        int[] values = {8, 3, 11, 5};
        int[] out = new int[16];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = compute(values, getGlobalId());
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(compute(values, i), out[i], "out " + i);
        }
    }
}
