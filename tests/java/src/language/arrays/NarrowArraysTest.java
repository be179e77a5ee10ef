package language.arrays;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * Bytes and shorts load signed, chars load unsigned, and a narrow store leaves its neighbours
 * alone.
 */
class NarrowArraysTest {
    @Test
    void narrowArrays() {
        byte[] bytes = {0, 1, -1, 127, -128, 77, -2};
        short[] shorts = {0, 1, -1, 32767, -32768, 300, -2};
        char[] chars = {0, 1, 0xffff, 0x7fff, 0x8000, 'x', 0xfffe};
        boolean[] flags = {true, false, true, true, false, false, true};
        int[] sums = new int[7];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                sums[i] = bytes[i] + shorts[i] + chars[i] + (flags[i] ? 1_000_000 : 0);
                bytes[i] = (byte) (bytes[i] + 1);
                shorts[i] = (short) (shorts[i] + 1);
                chars[i] = (char) (chars[i] + 1);
                flags[i] = !flags[i];
            }
        };
        kernel.execute(7);
        assertOnDevice(kernel);
        assertExact(
                new int[] {1_000_000, 3, 1_065_533, 1_065_661, -128, 497, 1_065_530}, sums, "sums");
        assertExact(new byte[] {1, 2, 0, -128, -127, 78, -1}, bytes, "bytes");
        assertExact(new short[] {1, 2, 0, -32768, -32767, 301, -1}, shorts, "shorts");
        assertExact(new char[] {1, 2, 0, 0x8000, 0x8001, 'y', 0xffff}, chars, "chars");
        assertExact(new boolean[] {false, true, false, false, true, true, false}, flags, "flags");
    }
}
