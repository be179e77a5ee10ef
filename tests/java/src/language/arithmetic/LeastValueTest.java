package language.arithmetic;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** The absolute value of the least int or long is negative, however it is written. */
class LeastValueTest {
    private static final int FORMS = 12;

    static void note(boolean negative, int[] out, int at) {
        if (negative) {
            out[at] = 1;
        }
    }

    static void compute(int x, long y, int[] out, int at) {
        note(Math.abs(x) < 0, out, at);
        note((x < 0 ? 0 - x : x) < 0, out, at + 1);
        note((x > 0 ? x : x * -1) < 0, out, at + 2);
        note((x < 0 ? x / -1 : x) < 0, out, at + 3);
        note(Math.max(x, -x) < 0, out, at + 4);
        note((x ^ x >> 31) - (x >> 31) < 0, out, at + 5);
        note((x + (x >> 31) ^ x >> 31) < 0, out, at + 6);
        note(Math.abs(y) < 0, out, at + 7);
        note((y ^ y >> 63) - (y >> 63) < 0, out, at + 8);
        note(Math.abs(-x) < 0, out, at + 9);
        out[at + 10] = Math.abs(x) % (x | 1);
        out[at + 11] = (int) (Math.abs(y) % (y | 1));
    }

    @Test
    void absoluteValueCanBeNegative() {
        int[] ints = {Integer.MIN_VALUE, Integer.MIN_VALUE + 1, -5, 0, Integer.MAX_VALUE};
        long[] longs = {Long.MIN_VALUE, Long.MIN_VALUE + 1, -5, 0, Long.MAX_VALUE};
        int[] out = new int[FORMS * ints.length];
        int[] expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                compute(ints[i], longs[i], out, FORMS * i);
            }
        };
        kernel.execute(ints.length);
        assertOnDevice(kernel);
        for (int i = 0; i < ints.length; i++) {
            compute(ints[i], longs[i], expected, FORMS * i);
        }
        assertExact(expected, out, "out");
    }
}
