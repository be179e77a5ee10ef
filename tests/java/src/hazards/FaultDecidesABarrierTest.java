package hazards;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/**
 * A fault in the load that decides how often a group meets at a barrier throws that fault, and
 * nothing hangs.
 */
class FaultDecidesABarrierTest {
    static final class Rounds extends Kernel {
        final int[] where = new int[64], rounds = {3}, out = new int[64];
        @Local final int[] tile = new int[16];

        @Override
        public void run() {
            int lane = getLocalId(), count = rounds[where[getGlobalId()]], value = 1;
            while (count != 0) {
                tile[lane] = value;
                localBarrier();
                value += 60 / tile[(lane + 1) % 16];
                localBarrier();
                count--;
            }
            out[getGlobalId()] = value;
        }
    }

    @Test
    void faultDecidesABarrier() {
        Rounds kernel = new Rounds();
        Range range = Range.create(64, 16);
        int[] expected = new int[64];
        Arrays.fill(expected, 61);
        kernel.execute(range);
        assertOnDevice(kernel);
        assertExact(expected, kernel.out, "out");

        kernel.where[37] = 1;
        assertFailsWith(ArrayIndexOutOfBoundsException.class, () -> kernel.execute(range));
        assertExact(expected, kernel.out, "out afterwards");
    }
}
