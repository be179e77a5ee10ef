package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import org.junit.jupiter.api.Test;

/** A two-dimensional array in local memory lets each work group mirror its tile. */
class TwoDimensionalLocalTileTest {
    static final class Subject extends Kernel {
        final int[] out = new int[16 * 8];
        @Local final int[][] tile = new int[4][8];

        @Override
        public void run() {
            int x = getLocalId(0), y = getLocalId(1), at = getGlobalId(1) * 16 + getGlobalId(0);
            tile[y][x] = at;
            localBarrier();
            out[at] = tile[3 - y][7 - x];
            localBarrier();
        }
    }

    @Test
    void twoDimensionalLocalTile() {
        Subject kernel = new Subject();
        kernel.execute(Range.create2D(16, 8, 8, 4));
        assertOnDevice(kernel);
        for (int i = 0; i < 128; i++) {
            assertExact((i / 16 ^ 3) * 16 + (i % 16 ^ 7), kernel.out[i], "out[" + i + "]");
        }
    }
}
