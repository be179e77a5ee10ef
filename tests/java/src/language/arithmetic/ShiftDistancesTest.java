package language.arithmetic;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Shift distances are masked to 5 or 6 bits, and an unsigned shift gives a signed result. */
class ShiftDistancesTest {
    static void shift(int n, long wide, int distance, long[] out, int at) {
        out[at] = n << distance;
        out[at + 1] = n >> distance;
        out[at + 2] = n >>> distance;
        out[at + 3] = wide << distance;
        out[at + 4] = wide >> distance;
        out[at + 5] = wide >>> distance;
        out[at + 6] = (n >>> distance) / 3;
        out[at + 7] = (wide >>> distance) < 0 ? 1 : 0;
    }

    @Test
    void shiftDistances() {
        int[] distances = {0, 1, 31, 32, 33, 63, 64, 65, -1, -32, Integer.MIN_VALUE, 1000};
        int[] ints = {0x80000001, 0x12345678};
        long[] longs = {0x8000000000000001L, 0x0123456789abcdefL};
        long[] out = new long[8 * 24], expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                shift(ints[i % 2], longs[i % 2], distances[i / 2], out, 8 * i);
            }
        };
        kernel.execute(24);
        assertOnDevice(kernel);
        for (int i = 0; i < 24; i++) {
            shift(ints[i % 2], longs[i % 2], distances[i / 2], expected, 8 * i);
        }
        assertExact(expected, out, "out");
    }
}
