package language.memory;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Barriers inside a loop and inside a called method keep a work group in step. */
class BarrierInLoopTest {
    static final class Reduce extends Kernel {
        final int[] in = new Random(2).ints(256, -1000, 1000).toArray();
        final int[] sums = new int[4];
        @Local final int[] partial = new int[64];

        void fold(int lane, int stride) {
            if (lane < stride) {
                partial[lane] += partial[lane + stride];
            }
            localBarrier();
        }

        @Override
        public void run() {
            int lane = getLocalId();
            partial[lane] = in[getGlobalId()];
            localBarrier();
            for (int stride = getLocalSize() / 2; stride > 0; stride /= 2) {
                fold(lane, stride);
            }
            if (lane == 0) {
                sums[getGroupId()] = partial[0];
            }
        }
    }

    @Test
    void barrierInLoop() {
        Reduce kernel = new Reduce();
        kernel.execute(Range.create(256, 64));
        assertOnDevice(kernel);
        for (int group = 0; group < 4; group++) {
            assertExact(Arrays.stream(kernel.in, 64 * group, 64 * group + 64).sum(),
                    kernel.sums[group], "group " + group);
        }
    }
}
