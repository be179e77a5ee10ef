package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Prefix increments and decrements inside conditions take effect before the comparison. */
class PreDecrementInConditionTest {
    static int drain(int fuel) {
        int laps = 0, score = 0;
        while (--fuel > 0) {
            if (++laps % 3 == 0) {
                continue;
            }
            if (fuel > 4 && --fuel % 2 == 0) {
                score += 100;
            }
            score += fuel;
        }
        return score + laps;
    }

    @Test
    void preDecrementInCondition() {
        int[] out = new int[40];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = drain(getGlobalId());
            }
        };
        kernel.execute(40);
        assertOnDevice(kernel);
        for (int i = 0; i < 40; i++) {
            assertExact(drain(i), out[i], "out[" + i + "]");
        }
    }
}
