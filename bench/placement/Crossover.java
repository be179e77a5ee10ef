// bench/run placement
// Calls that name no device beside the loops that they replace, from tiny to large
// JAVA_FLAGS=-DwarmUpMillis=1000 gives each call less time to find its place than the default 5000.
// JVM options: -Dbc2cl.strict=false -Xmx3g
package placement;

import static common.Harness.check;
import static common.Harness.medians;
import static common.Harness.printLine;
import static common.Harness.timer;

import bc2cl.Parallel;
import common.Processes;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/**
 * What a program loses at worst by calling {@link Parallel} in place of a plain loop or a parallel
 * stream, whichever is faster. Each way is warmed up by itself, so that a build in the background
 * slows only the way that started it.
 */
public final class Crossover {
    private static final int WARM_UP_MILLIS = 300;
    /** Long enough for a build, and for a trial of the device. */
    private static final int PLACING_MILLIS = Integer.getInteger("warmUpMillis", 5000);
    private static final int BATCH_MILLIS = 20;
    private static final int BATCHES = 5;
    /** What a call may cost for being one. */
    private static final double ALLOWANCE_MICROS = 1;

    private static double worst;
    private static volatile float sink;

    /** Prints the milliseconds of the first call of a JVM. */
    public static final class FirstCall {
        public static void main(String[] arguments) {
            float[] values = new float[1000];
            long start = System.nanoTime();
            Parallel.forEach(values.length, i -> values[i] = i);
            long nanos = System.nanoTime() - start;
            System.out.println(nanos / 1_000_000);
        }
    }

    public static void main(String[] arguments) throws IOException {
        ProcessBuilder fresh = Processes.java(FirstCall.class);
        fresh.environment().put("XDG_CACHE_HOME", System.getenv("WORK"));
        printLine("A first call on 1000 elements takes %s ms", Processes.output(fresh));
        printLine("%-6s %10s %12s %12s %12s %7s", "work", "count", "loop, us", "stream", "bc2cl",
                "ratio");
        for (int count = 100; count <= 100_000_000; count *= 100) {
            add(count);
        }
        for (int count = 100; count <= 1_000_000; count *= 100) {
            orbits(count);
        }
        double worstOfLoops = worst;
        worst = 0;
        for (int count = 100; count <= 1_000_000; count *= 100) {
            dot(count);
        }
        printLine("The worst ratio is %.2f for forEach, and %.2f for a sum", worstOfLoops, worst);
    }

    private static void add(int count) {
        float[] a = halves(count);
        float[] b = halves(count);
        float[] sums = new float[count];
        Runnable loop = () -> {
            for (int i = 0; i < count; i++) {
                sums[i] = a[i] + b[i];
            }
        };
        Runnable ours = () -> Parallel.forEach(count, i -> sums[i] = a[i] + b[i]);
        compare("add", count, loop, () -> indices(count).forEach(i -> sums[i] = a[i] + b[i]), ours);
        checkAll(sums, ours, 1);
    }

    private static void orbits(int count) {
        float[] starts = halves(count);
        float[] ends = new float[count];
        Runnable loop = () -> {
            for (int i = 0; i < count; i++) {
                ends[i] = orbit(starts[i]);
            }
        };
        Runnable ours = () -> Parallel.forEach(count, i -> ends[i] = orbit(starts[i]));
        compare("orbits", count, loop,
            () -> indices(count).forEach(i -> ends[i] = orbit(starts[i])), ours);
        checkAll(ends, ours, orbit(0.5f));
    }

    private static void dot(int count) {
        float[] a = halves(count);
        float[] b = halves(count);
        Runnable loop = () -> {
            float sum = 0;
            for (int i = 0; i < count; i++) {
                sum += a[i] * b[i];
            }
            sink = sum;
        };
        compare("dot", count, loop,
            () -> sink = (float) indices(count).mapToDouble(i -> a[i] * b[i]).sum(),
            () -> sink = Parallel.floats(count, i -> a[i] * b[i]).sum());
        check(sink == count / 4f, "dot");
    }

    private static float orbit(float start) {
        float x = start;
        for (int step = 0; step < 200; step++) {
            x = 3.7f * x * (1 - x);
        }
        return x;
    }

    private static float[] halves(int count) {
        float[] values = new float[count];
        Arrays.fill(values, 0.5f);
        return values;
    }

    private static IntStream indices(int count) {
        return IntStream.range(0, count).parallel();
    }

    private static void checkAll(float[] results, Runnable call, float expected) {
        Arrays.fill(results, 0);
        call.run();
        check(indices(results.length).allMatch(i -> results[i] == expected), "the elements");
    }

    private static void compare(String work, int count, Runnable loop, Runnable stream,
            Runnable ours) {
        double[] times = {micros(loop, WARM_UP_MILLIS), micros(stream, WARM_UP_MILLIS),
            micros(ours, PLACING_MILLIS)};
        double ratio = times[2] / (Math.min(times[0], times[1]) + ALLOWANCE_MICROS);
        worst = Math.max(worst, ratio);
        printLine("%-6s %10d %12.2f %12.2f %12.2f %7.2f", work, count, times[0], times[1], times[2],
                ratio);
    }

    /** Times batches of calls, since the shortest take less than reading the clock does. */
    private static double micros(Runnable call, int warmUpMillis) {
        int calls = 0;
        for (long end = System.nanoTime() + warmUpMillis * 1_000_000L; System.nanoTime() < end;) {
            call.run();
            calls++;
        }
        int size = Math.max(1, calls / (warmUpMillis / BATCH_MILLIS));
        DoubleSupplier batch = timer(() -> {
            for (int done = 0; done < size; done++) {
                call.run();
            }
        });
        return 1000 * medians(BATCHES, batch)[0] / size;
    }
}
