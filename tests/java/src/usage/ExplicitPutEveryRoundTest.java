package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** With explicit transfers every put reaches the device, not only the first. */
class ExplicitPutEveryRoundTest {
    @Test
    void explicitPutEveryRound() {
        int[] in = new int[64], out = new int[64];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = in[63 - getGlobalId()];
            }
        };
        kernel.setExplicit(true);
        for (int round = 1; round <= 4; round++) {
            for (int i = 0; i < 64; i++) {
                in[i] = round * i;
            }
            kernel.put(in).execute(64).get(out);
            assertOnDevice(kernel);
            for (int i = 0; i < 64; i++) {
                assertExact(round * (63 - i), out[i], "round " + round + ", out[" + i + "]");
            }
        }
    }
}
