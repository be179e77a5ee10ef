package usage;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** Elements read into locals keep their old values when the array is then overwritten. */
class RotateInPlaceTest {
    @Test
    void rotateInPlace() {
        int[] data = new int[96];
        for (int i = 0; i < 96; i++) {
            data[i] = i;
        }
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int at = 3 * getGlobalId();
                int a = data[at], b = data[at + 1], c = data[at + 2];
                data[at] = 7 * b;
                data[at + 1] = 7 * c;
                data[at + 2] = 7 * a;
            }
        };
        kernel.execute(32);
        assertOnDevice(kernel);
        for (int i = 0; i < 96; i++) {
            assertExact(7 * (i - i % 3 + (i + 1) % 3), data[i], "data[" + i + "]");
        }
    }
}
