package lanes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;

import bc2cl.Parallel;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Loops whose bounds are data, for each pair of bounds around the ends of their arrays. */
final class CounterChecks {
    private static final int[] BOUNDS =
        {Integer.MIN_VALUE, -1, 0, 3, 6, 7, 8, 9, 10, 11, Integer.MAX_VALUE};
    private static final int PAIRS = BOUNDS.length * BOUNDS.length;

    private final int[] longer = new Random(1).ints(9).toArray();
    private final int[] shorter = new Random(2).ints(7).toArray();
    private final int[] before = new int[PAIRS];
    private final int[] after = new int[PAIRS];

    /** The first check may leave the loop. The second must stay behind the store. */
    private void walk(int pair) {
        for (int k = BOUNDS[pair / BOUNDS.length]; k < BOUNDS[pair % BOUNDS.length]; k++) {
            before[pair] += longer[k];
            after[pair] += shorter[k];
        }
    }

    /** Both checks may leave the loop, in their order. */
    private void multiply(int pair) {
        for (int k = BOUNDS[pair / BOUNDS.length]; k < BOUNDS[pair % BOUNDS.length]; k++) {
            after[pair] = longer[k] * shorter[k] + 31 * after[pair];
        }
    }

    private void runBoth(int pair) {
        try {
            walk(pair);
        } catch (ArrayIndexOutOfBoundsException e) {
            before[pair] ^= 1;
        }
        try {
            multiply(pair);
        } catch (ArrayIndexOutOfBoundsException e) {
            after[pair] ^= 1;
        }
    }

    private static String failureOf(IntConsumer body, int from, int to) {
        int[] pair = {from * BOUNDS.length + to};
        return assertFailsWith(ArrayIndexOutOfBoundsException.class,
            () -> Parallel.forEach(1, i -> body.accept(pair[i]))).getMessage();
    }

    public static void main(String[] arguments) {
        CounterChecks expected = new CounterChecks();
        CounterChecks actual = new CounterChecks();
        IntStream.range(0, PAIRS).forEach(expected::runBoth);
        Parallel.forEach(PAIRS, actual::runBoth);
        assertExact(expected.before, actual.before, "before");
        assertExact(expected.after, actual.after, "after");

        IntConsumer body = actual::multiply;
        assertEquals("Index -1 out of bounds for length 9", failureOf(body, 1, 3));
        assertEquals("Index 7 out of bounds for length 7", failureOf(body, 2, 10));
        assertEquals("Index 9 out of bounds for length 9", failureOf(body, 7, 9));
    }
}
