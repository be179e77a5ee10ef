package language.control;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A do-while body runs at least once, and continue goes to its condition. */
class LoopDoWhileTest {
    static int digits(int n) {
        int result = 0, rounds = 0;
        do {
            int digit = n % 10;
            n /= 10;
            if (digit == 3) {
                continue;
            }
            do {
                result += digit;
            } while (--digit > 5);
        } while (++rounds < 4 && n != 0);
        return result * 10 + rounds;
    }

    @Test
    void loopDoWhile() {
        int[] in = {0, 3, 9, 33, 987, 1234567, -45, 30303};
        int[] out = new int[in.length];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = digits(in[getGlobalId()]);
            }
        };
        kernel.execute(out.length);
        assertOnDevice(kernel);
        for (int i = 0; i < out.length; i++) {
            assertExact(digits(in[i]), out[i], "digits " + in[i]);
        }
    }
}
