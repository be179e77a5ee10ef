package faults;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import org.junit.jupiter.api.Test;

/** A write at a negative index throws and leaves the array's length and its neighbour intact. */
class NegativeIndexTest {
    @Test
    void negativeIndex() {
        int[] neighbour = {1, 2, 3, 4}, target = new int[4], index = {0};
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                target[index[0]] = neighbour[3];
            }
        };
        kernel.execute(1);
        assertOnDevice(kernel);

        for (int bad : new int[] {-1, -5, Integer.MIN_VALUE}) {
            index[0] = bad;
            assertFailsWith(ArrayIndexOutOfBoundsException.class, () -> kernel.execute(1));
            assertExact(new int[] {1, 2, 3, 4}, neighbour, "neighbour");
            assertExact(new int[] {4, 0, 0, 0}, target, "target");
        }

        index[0] = 3;
        kernel.execute(1);
        assertOnDevice(kernel);
        assertExact(new int[] {4, 0, 0, 4}, target, "target");
    }
}
