package faults;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A fault in one work item throws and does not leave its group waiting at a barrier. */
class FaultBetweenBarriersTest {
    static final class Rotate extends Kernel {
        final int[] sources = IntStream.range(0, 64).toArray();
        final int[] values = IntStream.range(100, 164).toArray();
        final int[] out = new int[64];
        @Local final int[] tile = new int[16];

        @Override
        public void run() {
            int lane = getLocalId(), carried = 0;
            for (int round = 0; round < 3; round++) {
                tile[lane] = round == 1 ? values[sources[getGlobalId()]] : carried;
                localBarrier();
                carried = tile[(lane + 1) % 16];
                localBarrier();
            }
            out[getGlobalId()] = carried;
        }
    }

    @Test
    void faultBetweenBarriers() {
        Rotate kernel = new Rotate();
        Range range = Range.create(64, 16);
        kernel.execute(range);
        assertOnDevice(kernel);

        kernel.sources[21] = 64;
        assertFailsWith(ArrayIndexOutOfBoundsException.class, () -> kernel.execute(range));

        kernel.sources[21] = 21;
        Arrays.fill(kernel.out, 0);
        kernel.execute(range);
        assertOnDevice(kernel);
        for (int i = 0; i < 64; i++) {
            assertExact(100 + i / 16 * 16 + (i + 2) % 16, kernel.out[i], "out " + i);
        }
    }
}
