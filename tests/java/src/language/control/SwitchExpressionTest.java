package language.control;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * Switch expressions with arrows, yield and nesting give their value while other operands wait on
 * the stack.
 */
class SwitchExpressionTest {
    static long evaluate(int n, char grade) {
        return 1000L * n + switch (n % 5) {
            case 0, 3 -> n * n;
            case 1 -> switch (grade) {
                case 'A' -> 4;
                case 'B', 'C' -> 2;
                default -> -1;
            };
            case 2 -> {
                int sum = 0;
                for (int k = 0; k < n; k++) {
                    if (sum > 50) {
                        yield -sum;
                    }
                    sum += k;
                }
                yield sum;
            }
            default -> 1L << 40;
        };
    }

    @Test
    void switchExpression() {
        char[] grades = {'A', 'B', 'C', 'F'};
        long[] out = new long[40];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                out[i] = evaluate(i, grades[i % 4]);
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(evaluate(i, grades[i % 4]), out[i], "out " + i);
        }
    }
}
