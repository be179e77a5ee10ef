package language.memory;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Barriers under a condition that a whole group shares, which PoCL would miscompile. */
class ConditionalBarrierTest {
    private static final int GROUP = 8;

    /** The condition reads local memory, so the kernel gets no lanes and keeps its barriers. */
    static final class ConditionalBarriers extends Kernel {
        final int[] in = new Random(1).ints(64, 0, 5).toArray();
        final int[] out = new int[in.length];
        @Local final int[] shared = new int[GROUP];

        @Override
        public void run() {
            int local = getLocalId();
            int i = getGlobalId();
            shared[local] = in[i];
            localBarrier();
            if (shared[0] < 3) {
                localBarrier();
                shared[local] = i;
                localBarrier();
                if (shared[GROUP - 1 - local] > 20) {
                    out[i] = 5;
                }
            }
            if (in[i] > 1) {
                out[i] += i;
            }
        }

        int expected(int i) {
            int first = i - i % GROUP;
            int opposite = first + GROUP - 1 - i % GROUP;
            return (in[first] < 3 && opposite > 20 ? 5 : 0) + (in[i] > 1 ? i : 0);
        }
    }

    @Test
    void workItemsGoTheirOwnWaysAfterAConditionalBarrier() {
        ConditionalBarriers kernel = new ConditionalBarriers();
        int count = kernel.in.length;
        assertOnDevice(kernel.execute(Range.create(count, GROUP)));
        assertExact(IntStream.range(0, count).map(kernel::expected).toArray(), kernel.out, "out");
    }
}
