package objects.calls;

import org.junit.jupiter.api.Test;
import support.Computation;

/** A method may hand itself other arrays than it was given: the host's, its own, or swapped. */
class RecursionChangesArraysTest {
    static long walk(int depth, int[] left, int[] right) {
        if (depth == 0) {
            return 3L * left[1] + right[0];
        }
        int[] own = {depth, left[0] + right[1]};
        return 7 * walk(depth - 1, right, own) + walk(depth - 1, own, left) + own[1];
    }

    @Test
    void recursionChangesArrays() {
        int[] first = {2, 3};
        int[] second = {5, 7};
        new Computation() {
            @Override
            protected long compute(int depth) {
                return walk(depth, first, second);
            }
        }.assertSameAsJvm(8);
    }
}
