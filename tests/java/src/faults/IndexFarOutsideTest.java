package faults;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** An index far beyond the array throws instead of crashing the JVM. */
class IndexFarOutsideTest {
    @Test
    void indexFarOutside() {
        long[] values = new long[8];
        int[] index = {7};
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                values[index[0]]++;
            }
        };
        kernel.execute(1);
        assertOnDevice(kernel);

        for (int bad : new int[] {Integer.MAX_VALUE, 1 << 29}) {
            index[0] = bad;
            assertFailsWith(ArrayIndexOutOfBoundsException.class, () -> kernel.execute(1));
        }
        assertExact(new long[] {0, 0, 0, 0, 0, 0, 0, 1}, values, "values");
    }
}
