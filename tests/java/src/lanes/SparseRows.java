package lanes;

import static support.KernelAssertions.assertExact;

import bc2cl.Parallel;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Random;
import java.util.stream.IntStream;

/** Adds up sparse rows until the tuner has given some slices of a call to another variant. */
final class SparseRows {
    private static final int ROWS = 100_003;
    private static final int MOST_CALLS = 5000;

    private SparseRows() {
    }

    private static int sum(int[] columns, int[] values, int row) {
        int sum = 0;
        for (int k = 0; k < 250; k++) {
            sum += values[columns[row + k]];
        }
        return sum;
    }

    public static void main(String[] arguments) {
        ByteArrayOutputStream explained = new ByteArrayOutputStream();
        System.setErr(new PrintStream(explained, true));
        int[] columns = new Random(1).ints(ROWS + 400, 0, ROWS).toArray();
        int[] values = new Random(2).ints(ROWS).toArray();
        int[] totals = new int[ROWS];
        int calls = 0;
        for (; calls < MOST_CALLS && !explained.toString().contains("Trial:"); calls++) {
            Parallel.forEach(ROWS, row -> totals[row] += sum(columns, values, row));
        }
        System.setErr(System.out);
        System.out.print(explained);
        int times = calls;
        assertExact(IntStream.range(0, ROWS).map(row -> times * sum(columns, values, row))
                .toArray(), totals, "totals");
    }
}
