package objects.calls;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

/** A lambda or method reference held in a field runs on the device with the values it captured. */
class LambdaInFieldTest {
    static final class Mapping extends Kernel {
        IntUnaryOperator function;
        final int[] out = new int[16];

        @Override
        public void run() {
            out[getGlobalId()] = function.applyAsInt(getGlobalId());
        }
    }

    static IntUnaryOperator scaledLookup(int[] table, int scale) {
        return n -> table[n % table.length] * scale;
    }

    @Test
    void lambdaInField() {
        IntUnaryOperator[] functions = {
            n -> n * n, Integer::bitCount, scaledLookup(new int[] {4, 5, 6}, -2)};
        Mapping kernel = new Mapping();
        for (IntUnaryOperator function : functions) {
            kernel.function = function;
            kernel.execute(16);
            assertOnDevice(kernel);
            for (int i = 0; i < 16; i++) {
                assertExact(function.applyAsInt(i), kernel.out[i], "out " + i);
            }
        }
    }
}
