// bench/run exits [POWER]
// Loops with a side exit that is never taken, beside the same loops without
// Arrays have 2 to the POWER elements, by default 23.
package exits;

import static common.Harness.check;
import static common.Harness.printLine;
import static common.Harness.warmMedians;
import static common.Queued.awaited;

import bc2cl.Builtins;
import bc2cl.Parallel;
import bc2cl.Scope;
import java.util.Arrays;

/** The exit logs a negative input, and the inputs have none. */
@SuppressWarnings("try")
public final class ExitsNotTaken {
    private static final int CALLS = 31;
    private static final int ROW = 256;

    private final float[] in;
    private final float[] plain;
    private final float[] logged;

    private ExitsNotTaken(int count) {
        in = new float[count];
        plain = new float[count];
        logged = new float[count];
        for (int i = 0; i < count; i++) {
            in[i] = i % 7;
        }
    }

    public static void main(String[] arguments) {
        int count = 1 << (arguments.length > 0 ? Integer.parseInt(arguments[0]) : 23);
        printLine("%-34s %10s %10s %6s", "", "plain, ms", "with exit", "ratio");
        new ExitsNotTaken(count).compareAll(false);
        new ExitsNotTaken(count).compareAll(true);
    }

    private static void logIfNegative(float value) {
        if (value < 0) {
            System.err.println("a negative input: " + value);
        }
    }

    private void compareAll(boolean isKept) {
        int count = in.length;
        compare("a map", isKept,
            () -> Parallel.forEach(count, i -> plain[i] = 2 * in[i]),
            () -> Parallel.forEach(count, i -> {
                logIfNegative(in[i]);
                logged[i] = 2 * in[i];
            }));
        compare("sums of rows", isKept,
            () -> Parallel.forEach(count / ROW, row -> plain[row] = sumOfRow(row)),
            () -> Parallel.forEach(count / ROW, row -> logged[row] = loggedSumOfRow(row)));
        compare("an update after the exit", isKept,
            () -> Parallel.forEach(count, i -> plain[i] += in[i]),
            () -> Parallel.forEach(count, i -> {
                logIfNegative(in[i]);
                logged[i] += in[i];
            }));
        compare("an update before the exit", isKept,
            () -> Parallel.forEach(count, i -> plain[i] += in[i]),
            () -> Parallel.forEach(count, i -> {
                logged[i] += in[i];
                logIfNegative(in[i]);
            }));
        compare("an update in a branch", isKept,
            () -> Parallel.forEach(count, i -> addIfPositive(plain, i)),
            () -> Parallel.forEach(count, i -> {
                addIfPositive(logged, i);
                logIfNegative(in[i]);
            }));
        int[] plainBins = new int[256];
        int[] loggedBins = new int[256];
        compare("an atomic before the exit", isKept,
            () -> Parallel.forEach(count, i -> Builtins.atomicAdd(plainBins, i & 255, (int) in[i])),
            () -> Parallel.forEach(count, i -> {
                Builtins.atomicAdd(loggedBins, i & 255, (int) in[i]);
                logIfNegative(in[i]);
            }));
        check(Arrays.equals(plainBins, loggedBins), "the bins");
    }

    /** Such a store is not postponed, so an exit after it needs the old values. */
    private void addIfPositive(float[] sums, int i) {
        if (in[i] > 0) {
            sums[i] += in[i];
        }
    }

    private float at(int row, int column) {
        return in[column * (in.length / ROW) + row];
    }

    private float sumOfRow(int row) {
        float sum = 0;
        for (int column = 0; column < ROW; column++) {
            sum += at(row, column);
        }
        return sum;
    }

    private float loggedSumOfRow(int row) {
        float sum = 0;
        for (int column = 0; column < ROW; column++) {
            logIfNegative(at(row, column));
            sum += at(row, column);
        }
        return sum;
    }

    private void compare(String name, boolean isKept, Runnable without, Runnable with) {
        double[] times;
        try (Scope scope = isKept ? Scope.keep(in, plain, logged) : null) {
            times = warmMedians(CALLS, awaited(without), awaited(with));
        }
        check(Arrays.equals(plain, logged), name);
        printLine("%-34s %10.3f %10.3f %6.2f", (isKept ? "kept: " : "") + name, times[0], times[1],
                times[1] / times[0]);
    }
}
