package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A helper can return a small new array, and each call gives a separate one. */
class HelperReturnsNewArrayTest {
    static int[] split(int v) {
        return new int[] {v / 10, v % 10};
    }

    @Test
    void helperReturnsNewArray() {
        int[] out = new int[64];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                int[] a = split(i), b = split(i + 17);
                out[i] = a[0] * b[1] - a[1] * b[0];
            }
        };
        kernel.execute(64);
        assertOnDevice(kernel);
        for (int i = 0; i < 64; i++) {
            assertExact(
                    i / 10 * ((i + 17) % 10) - i % 10 * ((i + 17) / 10), out[i], "out[" + i + "]");
        }
    }
}
