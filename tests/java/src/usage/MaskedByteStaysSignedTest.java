package usage;

import static support.KernelAssertions.assertClose;
import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A value masked out of a byte is a signed int, so taking a bias off it can go below zero. */
class MaskedByteStaysSignedTest {
    @Test
    void maskedByteStaysSigned() {
        byte[] samples = new byte[256];
        for (int i = 0; i < 256; i++) {
            samples[i] = (byte) i;
        }
        float[] centred = new float[256];
        long[] coarse = new long[256];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId(), level = samples[i] & 255;
                centred[i] = level - 128;
                coarse[i] = (level >>> 5) - 4;
            }
        };
        kernel.execute(256);
        assertOnDevice(kernel);
        for (int i = 0; i < 256; i++) {
            assertClose(i - 128, centred[i], 0, "centred[" + i + "]");
            assertExact(i / 32 - 4L, coarse[i], "coarse[" + i + "]");
        }
    }
}
