package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import org.junit.jupiter.api.Test;

/** Executing with the name of a method runs that method in place of run. */
class EntryPointChosenByNameTest {
    static final class Subject extends Kernel {
        final int[] data = new int[32];

        @Override
        public void run() {
            data[getGlobalId()] = getGlobalId();
        }

        public void negate() {
            data[getGlobalId()] = -data[getGlobalId()];
        }
    }

    @Test
    void entryPointChosenByName() {
        Subject kernel = new Subject();
        kernel.execute(Range.create(32));
        kernel.execute("negate", Range.create(32));
        assertOnDevice(kernel);
        for (int i = 0; i < 32; i++) {
            assertExact(-i, kernel.data[i], "data[" + i + "]");
        }
    }
}
