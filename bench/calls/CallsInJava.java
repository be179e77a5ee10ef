// bench/run calls
// Scans, searches, totals and filters with no device, beside the plain loops that they replace
// JVM options: -Dbc2cl.strict=false -Dbc2cl.device=jtp
package calls;

import static common.Data.doubles;
import static common.Data.floats;
import static common.Data.ints;
import static common.Harness.check;
import static common.Harness.medians;
import static common.Harness.printLine;
import static common.Harness.timer;
import static common.Harness.warmUp;

import bc2cl.Parallel;
import java.util.Arrays;
import java.util.function.DoubleSupplier;

/** All run in one JVM, as in a program, so that the JIT compiler has seen many functions. */
public final class CallsInJava {
    private static final int COUNT = 1_000_000;
    private static final int KEYS = 1000;
    private static final int WARM_UP_MILLIS = 500;
    private static final int ROUNDS = 15;

    private static final int[] INTS = ints(COUNT, KEYS);
    private static final float[] FLOATS = floats(COUNT);
    private static final double[] DOUBLES = doubles(COUNT);

    private record Span(float least, float greatest) {
        Span with(Span other) {
            return new Span(Math.min(least, other.least), Math.max(greatest, other.greatest));
        }
    }

    public static void main(String[] arguments) {
        printLine("%-20s %10s %10s %7s", "call", "loop, ms", "bc2cl", "ratio");
        scans();
        searches();
        totals();
        filter();
        records();
    }

    private static void scans() {
        int[] expected = new int[COUNT];
        int[] sums = new int[COUNT];
        compare("prefixSum of ints", () -> {
            for (int i = 0, sum = 0; i < COUNT; i++) {
                sum += INTS[i];
                expected[i] = sum;
            }
        }, () -> Parallel.ints(COUNT, i -> INTS[i]).prefixSum(sums));
        check(Arrays.equals(expected, sums), "prefixSum of ints");

        double[] inOrder = new double[COUNT];
        double[] reals = new double[COUNT];
        compare("prefixSum of doubles", () -> {
            double sum = 0;
            for (int i = 0; i < COUNT; i++) {
                sum += DOUBLES[i];
                inOrder[i] = sum;
            }
        }, () -> Parallel.doubles(COUNT, i -> DOUBLES[i]).prefixSum(reals));
        check(Math.abs(inOrder[COUNT - 1] - reals[COUNT - 1]) < 1e-3, "prefixSum of doubles");

        compare("scan for maxima", () -> {
            for (int i = 0, greatest = 0; i < COUNT; i++) {
                greatest = Math.max(greatest, INTS[i]);
                expected[i] = greatest;
            }
        }, () -> Parallel.ints(COUNT, i -> INTS[i]).scan(0, Math::max, sums));
        check(Arrays.equals(expected, sums), "scan for maxima");
    }

    private static void searches() {
        int[] at = new int[2];
        compare("argMax of floats", () -> {
            int best = 0;
            for (int i = 1; i < COUNT; i++) {
                best = FLOATS[i] > FLOATS[best] ? i : best;
            }
            at[0] = best;
        }, () -> at[1] = Parallel.floats(COUNT, i -> FLOATS[i]).argMax());
        check(at[0] == at[1], "argMax");

        compare("argMin of doubles", () -> {
            int best = 0;
            for (int i = 1; i < COUNT; i++) {
                best = DOUBLES[i] < DOUBLES[best] ? i : best;
            }
            at[0] = best;
        }, () -> at[1] = Parallel.doubles(COUNT, i -> DOUBLES[i]).argMin());
        check(at[0] == at[1], "argMin");
    }

    private static void totals() {
        int[] expected = new int[KEYS];
        int[] sums = new int[KEYS];
        compare("sumByKey of ints", () -> {
            Arrays.fill(expected, 0);
            for (int i = 0; i < COUNT; i++) {
                expected[INTS[i]] += i;
            }
        }, () -> Parallel.ints(COUNT, i -> i).sumByKey(i -> INTS[i], sums));
        check(Arrays.equals(expected, sums), "sumByKey of ints");

        float[] inOrder = new float[KEYS];
        float[] reals = new float[KEYS];
        compare("maxByKey of floats", () -> {
            Arrays.fill(inOrder, Float.NEGATIVE_INFINITY);
            for (int i = 0; i < COUNT; i++) {
                inOrder[INTS[i]] = Math.max(inOrder[INTS[i]], FLOATS[i]);
            }
        }, () -> Parallel.floats(COUNT, i -> FLOATS[i]).maxByKey(i -> INTS[i], reals));
        check(Arrays.equals(inOrder, reals), "maxByKey");

        compare("sumByKey of floats", () -> {
            Arrays.fill(inOrder, 0);
            for (int i = 0; i < COUNT; i++) {
                inOrder[INTS[i]] += FLOATS[i];
            }
        }, () -> Parallel.floats(COUNT, i -> FLOATS[i]).sumByKey(i -> INTS[i], reals));
        check(Math.abs(inOrder[0] - reals[0]) < 0.1, "sumByKey of floats");
    }

    private static void filter() {
        float[] expected = new float[COUNT];
        float[] kept = new float[COUNT];
        compare("filter", () -> {
            int place = 0;
            for (float value : FLOATS) {
                if (value > 0.5f) {
                    expected[place++] = value;
                }
            }
        }, () -> Parallel.filter(COUNT, i -> FLOATS[i] > 0.5f, (i, to) -> kept[to] = FLOATS[i]));
        check(Arrays.equals(expected, kept), "filter");
    }

    private static void records() {
        Span empty = new Span(Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY);
        Span[] spans = new Span[2];
        compare("reduce of records", () -> {
            Span span = empty;
            for (float value : FLOATS) {
                span = span.with(new Span(value, value));
            }
            spans[0] = span;
        }, () -> spans[1] =
                Parallel.reduce(COUNT, i -> new Span(FLOATS[i], FLOATS[i]), empty, Span::with));
        check(spans[0].equals(spans[1]), "reduce of records");
    }

    private static void compare(String call, Runnable loop, Runnable ours) {
        DoubleSupplier[] timers = {timer(loop), timer(ours)};
        warmUp(WARM_UP_MILLIS, timers);
        double[] times = medians(ROUNDS, timers);
        printLine("%-20s %10.2f %10.2f %7.2f", call, times[0], times[1], times[1] / times[0]);
    }
}
