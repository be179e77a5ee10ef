package language.memory;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import org.junit.jupiter.api.Test;

/** A field marked PrivateMemorySpace is a separate array for every work item. */
class PrivateMemoryFieldTest {
    static final class Window extends Kernel {
        @PrivateMemorySpace(4) int[] window = new int[4];
        final int[] out = new int[256];

        void load(int first) {
            for (int k = 0; k < 4; k++) {
                window[k] = first + k;
            }
        }

        @Override
        public void run() {
            load(getGlobalId());
            localBarrier();
            out[getGlobalId()] = window[0] * window[3] + window[getGlobalId() % 4];
        }
    }

    @Test
    void privateMemoryField() {
        Window kernel = new Window();
        kernel.execute(Range.create(256, 32));
        assertOnDevice(kernel);
        for (int i = 0; i < 256; i++) {
            assertExact(i * (i + 3) + i + i % 4, kernel.out[i], "out " + i);
        }
    }
}
