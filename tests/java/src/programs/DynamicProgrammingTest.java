package programs;

import static support.KernelAssertions.assertExact;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import support.Computation;

/** Tables whose size only the launch knows. */
class DynamicProgrammingTest {
    record Item(int weight, int value) {
    }

    static final class Knapsack extends Computation {
        final Item[] items = {new Item(5, 10), new Item(4, 40), new Item(6, 30), new Item(3, 50)};
        int scale = 1;

        @Override
        protected long compute(int item) {
            int capacity = item * scale;
            long[] best = new long[capacity + 1];
            for (Item each : items) {
                int weight = each.weight() * scale;
                for (int room = capacity; room >= weight; room--) {
                    best[room] = Math.max(best[room], best[room - weight] + each.value());
                }
            }
            return best[capacity];
        }
    }

    private final char[][] words = Arrays.stream(new String[] {"kitten", "sitting", "",
        "intention", "execution", "a".repeat(300)}).map(String::toCharArray).toArray(char[][]::new);

    /** Makes a new row for each letter, and keeps only the one before it. */
    static int editDistance(char[] from, char[] to) {
        int[] above = new int[to.length + 1];
        Arrays.setAll(above, j -> j);
        for (int i = 0; i < from.length; i++) {
            int[] row = new int[to.length + 1];
            row[0] = i + 1;
            for (int j = 0; j < to.length; j++) {
                row[j + 1] = Math.min(
                        above[j] + (from[i] == to[j] ? 0 : 1), Math.min(above[j + 1], row[j]) + 1);
            }
            above = row;
        }
        return above[to.length];
    }

    static int commonSubsequence(char[] first, char[] second) {
        int[][] lengths = new int[first.length + 1][second.length + 1];
        for (int i = 1; i <= first.length; i++) {
            for (int j = 1; j <= second.length; j++) {
                lengths[i][j] = first[i - 1] == second[j - 1] ? lengths[i - 1][j - 1] + 1
                        : Math.max(lengths[i - 1][j], lengths[i][j - 1]);
            }
        }
        return lengths[first.length][second.length];
    }

    static long fibonacci(int n, long[] known) {
        if (n >= 2 && known[n] == 0) {
            known[n] = fibonacci(n - 1, known) + fibonacci(n - 2, known);
        }
        return n < 2 ? n : known[n];
    }

    @Test
    void editDistanceWithTwoRows() {
        long[] distances = new Computation() {
            @Override
            protected long compute(int pair) {
                return editDistance(words[pair / words.length], words[pair % words.length]);
            }
        }.assertSameAsJvm(words.length * words.length);
        assertExact(3L, distances[1], "kitten to sitting");
    }

    @Test
    void commonSubsequenceWithAWholeTable() {
        long[] lengths = new Computation() {
            @Override
            protected long compute(int pair) {
                return commonSubsequence(words[pair / words.length], words[pair % words.length]);
            }
        }.assertSameAsJvm(words.length * words.length);
        assertExact(4L, lengths[1], "kitten and sitting");
    }

    @Test
    void knapsackWhoseTableGrowsBetweenLaunches() {
        Knapsack knapsack = new Knapsack();
        assertExact(90L, knapsack.assertSameAsJvm(20)[10], "best value");
        knapsack.scale = 1000;
        assertExact(90L, knapsack.assertSameAsJvm(20)[10], "best value");
    }

    @Test
    void recursionWithAMemo() {
        long[] numbers = new Computation() {
            @Override
            protected long compute(int n) {
                return fibonacci(n, new long[n + 1]);
            }
        }.assertSameAsJvm(91);
        assertExact(2_880_067_194_370_816_120L, numbers[90], "the 90th");
    }
}
