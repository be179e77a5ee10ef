package language.maths;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** The bit-twiddling and unsigned methods of Integer and Long are exact. */
class IntegerAndLongStaticsTest {
    static void compute(long a, int distance, long[] out, int at) {
        int x = (int) (a >>> 32);
        out[at] = Integer.bitCount(x) + 100 * Long.bitCount(a);
        out[at + 1] = Integer.numberOfLeadingZeros(x) + 100 * Long.numberOfLeadingZeros(a);
        out[at + 2] = Integer.numberOfTrailingZeros(x) + 100 * Long.numberOfTrailingZeros(a);
        out[at + 3] = Integer.rotateLeft(x, distance);
        out[at + 4] = Long.rotateRight(a, distance);
        out[at + 5] = Integer.reverse(x);
        out[at + 6] = Long.reverseBytes(a);
        out[at + 7] = Integer.highestOneBit(x);
        out[at + 8] = Long.lowestOneBit(a);
        out[at + 9] = Integer.signum(x) + 10 * Long.compare(a, distance);
        out[at + 10] = Integer.compareUnsigned(x, distance);
        out[at + 11] = Integer.toUnsignedLong(x);
        out[at + 12] = Integer.divideUnsigned(x, 7);
        out[at + 13] = Long.remainderUnsigned(a, 1_000_003);
    }

    @Test
    void integerAndLongStatics() {
        long[] in = {0, 1, -1, 0x0123456789abcdefL, 0xfedcba9800000000L, Long.MIN_VALUE};
        int[] distances = {0, 5, 32, 67, -3};
        long[] out = new long[14 * 30], expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                compute(in[i / 5], distances[i % 5], out, 14 * i);
            }
        };
        kernel.execute(30);
        assertOnDevice(kernel);
        for (int i = 0; i < 30; i++) {
            compute(in[i / 5], distances[i % 5], expected, 14 * i);
        }
        assertExact(expected, out, "out");
    }
}
