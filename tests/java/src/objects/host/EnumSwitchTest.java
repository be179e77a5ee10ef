package objects.host;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** An enum held in a field selects a switch arm and compares by identity. */
class EnumSwitchTest {
    enum Operation { ADD, MULTIPLY, NEGATE }

    static final class Apply extends Kernel {
        Operation operation;
        final int[] out = new int[4];

        @Override
        public void run() {
            int i = getGlobalId();
            out[i] = switch (operation) {
                case NEGATE -> -i;
                case ADD -> i + 5;
                case MULTIPLY -> i * 5;
            };
            if (operation == Operation.NEGATE) {
                out[i]--;
            }
        }
    }

    @Test
    void enumSwitch() {
        int[][] expected = {{5, 6, 7, 8}, {0, 5, 10, 15}, {-1, -2, -3, -4}};
        Apply kernel = new Apply();
        for (Operation operation : Operation.values()) {
            kernel.operation = operation;
            kernel.execute(4);
            assertOnDevice(kernel);
            assertExact(expected[operation.ordinal()], kernel.out, operation.name());
        }
    }
}
