package language.members;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Static tables and scalars are read as they stand when each execution starts. */
class StaticTablesTest {
    static final int[] SQUARES = new int[16];
    static int bias = 5;

    static {
        for (int i = 0; i < SQUARES.length; i++) {
            SQUARES[i] = i * i;
        }
    }

    static final class Weights {
        static final long[] POWERS = {1, 1_000, 1_000_000, 1_000_000_000_000L};
    }

    static long lookUp(int i) {
        return SQUARES[i] * Weights.POWERS[i % 4] + bias;
    }

    @Test
    void staticTables() {
        long[] out = new long[16];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = lookUp(getGlobalId());
            }
        };
        for (int round = 0; round < 2; round++) {
            kernel.execute(16);
            assertOnDevice(kernel);
            for (int i = 0; i < 16; i++) {
                assertExact(lookUp(i), out[i], "round " + round + " item " + i);
            }
            SQUARES[3] = -1;
            bias = 77;
        }
    }
}
