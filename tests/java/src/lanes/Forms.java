package lanes;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;

import bc2cl.Parallel;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Loops for each form that lanes can take, and for what must prevent one. Each checks itself. */
final class Forms {
    private static final int ROWS = 37;
    private static final int COLUMNS = 135;

    private Forms() {
    }

    /** The arrays that a loop works on, equal in every instance. */
    static final class Data {
        final float[] in = new float[ROWS * COLUMNS];
        final float[] out = new float[in.length];
        final double[] wide = new Random(2).doubles(in.length).toArray();
        final byte[] bytes = new byte[in.length];
        final int[] ints = new Random(3).ints(in.length, 0, 256).toArray();
        final double[] results = new double[in.length];

        Data() {
            Random random = new Random(1);
            random.nextBytes(bytes);
            for (int i = 0; i < in.length; i++) {
                in[i] = random.nextFloat() * 8 - 4;
            }
        }

        void assertSameAs(Data expected, String what) {
            assertExact(expected.out, out, what + ": out");
            assertExact(expected.wide, wide, what + ": wide");
            assertExact(expected.bytes, bytes, what + ": bytes");
            assertExact(expected.results, results, what + ": results");
        }
    }

    interface Cell {
        void run(int x, int y);
    }

    private static void check(String what, int count, Function<Data, IntConsumer> loop) {
        Data expected = new Data();
        Data actual = new Data();
        IntStream.range(0, count).forEach(loop.apply(expected));
        System.err.println("Running " + what);
        Parallel.forEach(count, loop.apply(actual));
        actual.assertSameAs(expected, what);
    }

    private static void check(String what, int width, int height, Function<Data, Cell> loop) {
        Data expected = new Data();
        Data actual = new Data();
        Cell inJava = loop.apply(expected);
        IntStream.range(0, width * height).forEach(i -> inJava.run(i % width, i / width));
        System.err.println("Running " + what);
        Parallel.forEach(width, height, loop.apply(actual)::run);
        actual.assertSameAs(expected, what);
    }

    private static void normalise(Data data, int from, int to) {
        float most = Float.NEGATIVE_INFINITY;
        for (int i = from; i < to; i++) {
            most = Math.max(most, data.in[i]);
        }
        float sum = 0;
        for (int i = from; i < to; i++) {
            data.out[i] = data.in[i] - most;
            sum += data.out[i];
        }
        for (int i = from; i <= to - 1; i++) {
            data.out[i] /= sum;
        }
    }

    private static void rows(int n) {
        check("even rows", ROWS, data -> row -> normalise(data, row * n, (row + 1) * n));
        check("uneven rows", ROWS, data -> row -> {
            double sum = 0;
            for (int k = row % 3; k < row * 29 % n; k++) {
                sum = sum * 0.5 + data.wide[row * n + k] * data.bytes[row * n + k];
                data.wide[row * n + k] = sum;
                data.bytes[row * n + k] += k;
            }
        });
        check("a window", ROWS, data -> row -> {
            float sum = 0;
            for (int k = 0; k < n; k++) {
                if (k + 9 < n) {
                    sum += data.in[row * n + k + 9];
                }
                if (k >= 5 && k % 50 < 47) {
                    sum -= data.in[row * n + k - 5];
                }
                data.out[row * n + k] = sum;
            }
        });
        check("a check in the loop", ROWS, data -> row -> {
            for (int k = 0; k < n; k++) {
                data.results[row] += data.wide[data.ints[row * n + k]];
            }
        });
        check("a carried dependence", ROWS, data -> row -> {
            for (int k = 1; k < n; k++) {
                data.wide[row * n + k] += data.wide[row * n + k - 1];
            }
        });
        check("a break", ROWS, data -> row -> {
            for (int k = 0; k < n && data.in[row * n + k] < 3.9f; k++) {
                data.out[row * n + k] = k;
            }
        });
    }

    private static void columns(int n) {
        check("a transpose", ROWS, n,
            data -> (x, y) -> data.out[x * n + y] = data.in[y * ROWS + x]);
        check("a product", ROWS, ROWS, data -> (x, y) -> {
            float sum = 0;
            for (int k = 0; k < n; k++) {
                sum += data.in[y * n + k] * data.bytes[k * ROWS + x];
            }
            data.out[y * ROWS + x] += sum > 0 ? sum : x;
        });
        int repeats = n / 2;
        check("more loads than a panel holds", ROWS, 9 * ROWS / 2, data -> (x, y) -> {
            double sum = 0;
            for (int repeat = 0; repeat < repeats; repeat++) {
                for (int k = 0; k < n; k++) {
                    sum = sum * 0.999 + data.wide[x * n + k] * data.in[y + k + repeat];
                }
            }
            if (x < 30) {
                data.results[y * 30 + x] = sum;
            }
        });
    }

    private static int forest(int[] x, int i, int end) {
        int sum = 0;
        sum += x[i + 19] < 192
                ? (x[i + 8] < 181 ? (x[i + 23] < 124 ? 78 : 61) : (x[i + 11] < 185 ? 2 : 61))
                : (x[i + 25] < 171 ? (x[i + 22] < 79 ? 92 : 61) : (x[i + 30] < 131 ? 82 : 20));
        sum += x[i + 26] < 64
                ? (x[i + 23] < 163 ? (x[i + 20] < 219 ? 2 : 86) : (x[i + 29] < 70 ? 98 : 76))
                : (x[i + 16] < 107 ? (x[i + 0] < 98 ? 61 : 77) : (x[i + 26] < 212 ? 55 : 51));
        sum += x[i + 14] < 101
                ? (x[i + 24] < 54 ? (x[i + 30] < 64 ? 64 : 28) : (x[i + 7] < 202 ? 56 : 81))
                : (x[i + 20] < 137 ? (x[i + 1] < 176 ? 45 : 69) : (x[i + 28] < 179 ? 30 : 44));
        sum += x[i + 5] < 68
                ? (x[i + 3] < 208 ? (x[i + 11] < 168 ? 74 : 73) : (x[i + 15] < 212 ? 84 : 28))
                : (x[i + 27] < 102 ? (x[i + 7] < 46 ? 62 : 82) : (x[i + 12] < 52 ? 45 : 9));
        sum += x[i + 17] < 80
                ? (x[i + 3] < 105 ? (x[i + 18] < 136 ? 16 : 6) : (x[i + 7] < 126 ? 92 : 76))
                : (x[i + 0] < 171 ? (x[i + 23] < 159 ? 31 : 5) : (x[i + 6] < 31 ? 10 : 14));
        return sum + (i < end ? x[Math.min(i * 1000, x.length - 1)] : 0);
    }

    private static void choices(int n) {
        check("a forest", ROWS * n - 30, data -> i -> data.results[i] = forest(data.ints, i, n));
    }

    /** Loops with tiles stand beside a check that fails, and beside a side exit. */
    private static void faultsAndExits(int n) {
        Data failing = new Data();
        failing.ints[20] = -1;
        System.err.println("Running a fault");
        assertFailsWith(ArrayIndexOutOfBoundsException.class, () -> Parallel.forEach(ROWS, row -> {
            normalise(failing, row * n, (row + 1) * n);
            failing.results[row] = failing.wide[failing.ints[row]];
        }));
        System.err.println("Running a fault in the row");
        assertFailsWith(ArrayIndexOutOfBoundsException.class,
            () -> Parallel.forEach(ROWS, row -> normalise(failing, row * n, row * n + n + 1)));
        check("an exit", ROWS, data -> row -> {
            double sum = 0;
            for (int k = 0; k < n; k++) {
                sum += data.in[row * n + k];
            }
            data.results[row] =
                    row == 20 ? sum + Math.min(1, Thread.currentThread().getPriority()) : sum;
        });
    }

    public static void main(String[] arguments) {
        rows(COLUMNS);
        columns(COLUMNS);
        choices(COLUMNS);
        faultsAndExits(COLUMNS);
    }
}
