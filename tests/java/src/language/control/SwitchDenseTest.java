package language.control;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A dense switch with fall-through and a default. */
@SuppressWarnings("fallthrough")
class SwitchDenseTest {
    @Test
    void switchDense() {
        int[] out = new int[64];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId(), value = 0;
                switch (i % 6) {
                    case 0:
                        value += 1;
                    case 1:
                        value += 10;
                        break;
                    case 2:
                    case 3:
                        value = -i;
                        break;
                    default:
                        value = 99;
                }
                out[i] = value;
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        int[] expected = new int[64];
        for (int i = 0; i < 64; i++) {
            expected[i] = i % 6 == 0 ? 11 : i % 6 == 1 ? 10 : i % 6 < 4 ? -i : 99;
        }
        assertExact(expected, out, "out");
    }
}
