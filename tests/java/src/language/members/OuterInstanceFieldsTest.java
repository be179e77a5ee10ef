package language.members;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** An inner kernel uses the private fields and methods of its enclosing instance. */
class OuterInstanceFieldsTest {
    private final int[] out = new int[16];
    private int scale = 3;

    private int scaled(int n) {
        return n * scale;
    }

    private void verify() {
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = scaled(getGlobalId()) + scale;
            }
        };
        for (scale = 3; scale <= 4; scale++) {
            kernel.execute(out.length);
            assertOnDevice(kernel);
            for (int i = 0; i < out.length; i++) {
                assertExact((i + 1) * scale, out[i], "out " + i);
            }
        }
    }

    @Test
    void outerInstanceFields() {
        new OuterInstanceFieldsTest().verify();
    }
}
