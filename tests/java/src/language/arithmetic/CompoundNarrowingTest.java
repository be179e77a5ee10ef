package language.arithmetic;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A compound assignment narrows its result to the type of its target. */
@SuppressWarnings("lossy-conversions")
class CompoundNarrowingTest {
    static void narrow(int value, int[] out, int at) {
        byte b = (byte) value;
        short s = (short) value;
        char c = (char) value;
        int n = value;
        b += 200;
        s *= 3;
        c -= 1000;
        n *= 0.75;
        out[at] = b;
        out[at + 1] = s;
        out[at + 2] = c;
        out[at + 3] = n;
        b >>>= 1;
        s >>>= 4;
        c++;
        n += 5_000_000_000L;
        out[at + 4] = b;
        out[at + 5] = s;
        out[at + 6] = c;
        out[at + 7] = n;
    }

    @Test
    void compoundNarrowing() {
        int[] in = {
            0, -1, 127, -128, 999, 32767, -32768, 65535, Integer.MAX_VALUE, Integer.MIN_VALUE};
        int[] out = new int[8 * in.length], expected = out.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                narrow(in[getGlobalId()], out, 8 * getGlobalId());
            }
        };
        kernel.execute(in.length);
        assertOnDevice(kernel);
        for (int i = 0; i < in.length; i++) {
            narrow(in[i], expected, 8 * i);
        }
        assertExact(expected, out, "out");
    }
}
