package hazards;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A driver may make one load of two, of which only one is from an array that never changes. */
class ChoiceOfArraysTest {
    private static final int COUNT = 4096;

    static final class Choice extends Kernel {
        final int[] places = IntStream.range(0, COUNT).toArray();
        final int[] changing = new int[COUNT];
        final int[] fixed = IntStream.range(0, COUNT).map(i -> i % 3).toArray();
        final int[] flags = IntStream.range(0, COUNT).map(i -> i % 5).toArray();
        final int[] found = new int[COUNT];

        @Override
        public void run() {
            int i = getGlobalId();
            int sum = 0;
            for (int round = 1; round <= flags[i] + 3; round++) {
                changing[places[i] & COUNT - 1] = round;
                sum += flags[i] != 0 ? changing[i] : fixed[i ^ 1];
            }
            found[i] = sum;
        }
    }

    @Test
    void aLoadFromEitherSeesTheLatestStore() {
        Choice kernel = new Choice();
        kernel.execute(COUNT);
        assertOnDevice(kernel);
        assertArrayEquals(IntStream.range(0, COUNT).map(i -> i % 5 == 0 ? 3 * ((i ^ 1) % 3)
                : IntStream.rangeClosed(1, i % 5 + 3).sum()).toArray(), kernel.found);
    }
}
