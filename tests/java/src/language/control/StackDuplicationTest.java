package language.control;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Increments and chained assignments of array elements yield the right value and happen once. */
class StackDuplicationTest {
    static void shuffle(int[] ints, long[] longs, double[] doubles, int item) {
        int at = 4 * item;
        int before = ints[at]++;
        int after = --ints[at + 1];
        ints[at + 2] = ints[at + 3] = before * 100 + after;
        long old = longs[at]--;
        longs[at + 1] = longs[at + 2] = old << 33;
        long copy = longs[at + 3] += old;
        doubles[at] = doubles[at + 1] = copy;
        doubles[at + 2] = doubles[at]++ + ++doubles[at + 1];
        ints[at++] += 5;
        ints[at] *= ints[++at];
    }

    @Test
    void stackDuplication() {
        int[] ints = IntStream.range(0, 64).toArray(), expectedInts = ints.clone();
        long[] longs = IntStream.range(0, 64).asLongStream().toArray(),
               expectedLongs = longs.clone();
        double[] doubles = new double[64], expectedDoubles = new double[64];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                shuffle(ints, longs, doubles, getGlobalId());
            }
        };
        kernel.execute(16);
        assertOnDevice(kernel);
        for (int i = 0; i < 16; i++) {
            shuffle(expectedInts, expectedLongs, expectedDoubles, i);
        }
        assertExact(expectedInts, ints, "ints");
        assertExact(expectedLongs, longs, "longs");
        assertExact(expectedDoubles, doubles, "doubles");
    }
}
