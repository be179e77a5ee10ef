package language.control;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/**
 * A sparse switch with extreme keys, a default in the middle, and continue and break inside a loop.
 */
@SuppressWarnings("fallthrough")
class SwitchSparseTest {
    static int score(int[] keys, int start) {
        int total = 0;
        for (int k = start; k < keys.length; k++) {
            switch (keys[k]) {
                case Integer.MIN_VALUE:
                    total -= 7;
                    break;
                case -1000:
                    continue;
                default:
                    total += 1;
                case 17:
                    total *= 3;
                    break;
                case 65536:
                    if (total % 2 == 0) {
                        break;
                    }
                    total += 100;
                case Integer.MAX_VALUE:
                    total ^= 0x55;
            }
            total += k;
        }
        return total;
    }

    @Test
    void switchSparse() {
        int[] keys = {17, Integer.MIN_VALUE, 65536, 3, -1000, Integer.MAX_VALUE, 65536, 0, 17,
            65536, -999, 18};
        int[] out = new int[keys.length];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = score(keys, getGlobalId());
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(score(keys, i), out[i], "score " + i);
        }
    }
}
