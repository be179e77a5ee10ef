package language.arrays;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/**
 * An array's length is right through a field or a parameter, when it is zero, and after the field
 * is reassigned.
 */
class ArrayLengthsTest {
    static final class Measure extends Kernel {
        float[] values;
        final int[] out = new int[2];

        static float last(float[] array) {
            return array.length == 0 ? -1 : array[array.length - 1];
        }

        @Override
        public void run() {
            out[0] = values.length;
            out[1] = (int) last(values);
        }
    }

    @Test
    void arrayLengths() {
        Measure kernel = new Measure();
        for (int length : new int[] {5, 1000, 0, 3}) {
            kernel.values = new float[length];
            Arrays.fill(kernel.values, 2 * length);
            kernel.execute(1);
            assertOnDevice(kernel);
            assertExact(new int[] {length, length == 0 ? -1 : 2 * length}, kernel.out,
                    "length " + length);
        }
    }
}
