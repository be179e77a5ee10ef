package language.arrays;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * An array reference chosen by a condition or swapped in a loop is read and written as the array it
 * names.
 */
class ArrayReferenceChoiceTest {
    static void update(int[] left, int[] right, int i) {
        int[] from = i % 2 == 0 ? left : right;
        int[] to = from == left ? right : left;
        for (int round = 0; round < i % 5; round++) {
            to[i] = from[i] * 2 + from.length;
            int[] spare = from;
            from = to;
            to = spare;
        }
        (i % 3 == 0 ? from : to)[i] += 1000;
    }

    @Test
    void arrayReferenceChoice() {
        int[] left = IntStream.range(0, 32).toArray(), expectedLeft = left.clone();
        int[] right = IntStream.range(100, 140).toArray(), expectedRight = right.clone();
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                update(left, right, getGlobalId());
            }
        };
        kernel.execute(32);
        assertOnDevice(kernel);
        for (int i = 0; i < 32; i++) {
            update(expectedLeft, expectedRight, i);
        }
        assertExact(expectedLeft, left, "left");
        assertExact(expectedRight, right, "right");
    }
}
