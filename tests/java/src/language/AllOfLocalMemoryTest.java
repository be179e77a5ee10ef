package language;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.kernel.KernelManager;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A kernel may use all the local memory that its device reports. */
class AllOfLocalMemoryTest {
    private static final int GROUP = 16;
    private static final int ITEMS = 300 * GROUP;

    /** Reverses each group's ids through the far ends of two arrays. */
    static class Reverse extends Kernel {
        @Local
        final int[] ids;
        @Local
        final byte[] signs = new byte[GROUP + 4];
        final int[] out = new int[ITEMS];

        Reverse(int spareBytes) {
            long all = ((OpenCLDevice) KernelManager.instance().bestDevice()).getLocalMemSize();
            ids = new int[(int) (all - spareBytes - signs.length) / Integer.BYTES];
        }

        @Override
        public void run() {
            exchange();
        }

        final void exchange() {
            int me = getLocalId();
            ids[ids.length - 1 - me] = getGlobalId();
            signs[me + 4] = -1;
            localBarrier();
            out[getGlobalId()] = ids[ids.length - GROUP + me] * signs[GROUP + 3 - me];
            localBarrier();
        }

        final void check() {
            execute(Range.create(ITEMS, GROUP));
            assertOnDevice(this);
            assertExact(IntStream.range(0, ITEMS).map(i -> -(i ^ GROUP - 1)).toArray(), out, "out");
        }
    }

    /** Its barriers depend on data and on a check, so it runs in rounds, which need flags. */
    static final class ReverseInRounds extends Reverse {
        final int[] turns = IntStream.range(0, ITEMS).map(i -> i).toArray();

        ReverseInRounds(int spareBytes) {
            super(spareBytes);
        }

        @Override
        public void run() {
            for (int turn = -2; turn < turns[turns[getGlobalId()]] / ITEMS; turn++) {
                exchange();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8, 384})
    void runsOnTheDevice(int spareBytes) {
        new Reverse(spareBytes).check();
        new ReverseInRounds(spareBytes).check();
    }
}
