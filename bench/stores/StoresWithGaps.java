// bench/run stores [POWER]
// Kernels whose stores may leave gaps beside those whose stores cannot
// Arrays have 2 to the POWER elements, by default 23.
package stores;

import static common.Harness.check;
import static common.Harness.medians;
import static common.Harness.printLine;
import static common.Harness.timer;
import static common.Harness.warmUp;
import static common.Queued.awaited;

import bc2cl.Builtins;
import bc2cl.Parallel;
import bc2cl.Scope;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * What it costs to bring home only the elements that a kernel stored, and to keep pins short where
 * data decides how long a kernel runs. Each line is beside the same work in its plainest form.
 */
@SuppressWarnings("try")
public final class StoresWithGaps {
    private static final int WARM_UP_MILLIS = 1000;
    private static final int CALLS = 9;

    private static double plain;

    public static void main(String[] arguments) {
        int count = 1 << (arguments.length > 0 ? Integer.parseInt(arguments[0]) : 23);
        float[] in = new float[count];
        float[] out = new float[count];
        int[] rounds = {2};
        Arrays.fill(in, 1);
        Runnable dense = () -> Parallel.forEach(count, i -> out[i] = 2 * in[i]);
        Runnable guarded = () -> Parallel.forEach(count, i -> {
            if (in[i] > 0) {
                out[i] = 2 * in[i];
            }
        });
        Runnable alternate = () -> Parallel.forEach(count, i -> {
            if (i % 2 == 0) {
                out[i] = 2 * in[i];
            }
        });
        plain = report("every element", dense);
        checkAndClear(out, 1);
        report("every element, under a condition", guarded);
        checkAndClear(out, 1);
        report("every other element", alternate);
        checkAndClear(out, 2);
        report("a loop that data ends", () -> Parallel.forEach(count, i -> {
            float sum = 0;
            for (int k = 0; k < rounds[0]; k++) {
                sum += in[i];
            }
            out[i] = sum;
        }));
        checkAndClear(out, 1);

        try (Scope scope = Scope.keep(in, out)) {
            plain = 0;
            plain = report("kept: every element", dense);
            report("kept: under a condition", guarded);
            report("kept: every other element", alternate);
            plain = 0;
            plain = report("kept, with a get: every element", andThen(dense, () -> scope.get(out)));
            report("kept, with a get: under a condition", andThen(guarded, () -> scope.get(out)));
        }
        checkAndClear(out, 1);
        atomics(count / 8);
    }

    private static void atomics(int count) {
        int[] bins = new int[256];
        float[] sums = new float[256];
        int[] list = new int[2 * count];
        AtomicInteger size = new AtomicInteger();
        plain = 0;
        try (Scope scope = Scope.keep(bins, sums, list)) {
            report("kept: int bins",
                () -> Parallel.forEach(count, i -> Builtins.atomicAdd(bins, i * 31 & 255, 1)));
            report("kept: float bins",
                () -> Parallel.forEach(count, i -> Builtins.atomicAdd(sums, i * 31 & 255, 1)));
            report("kept: appending", andThen(() -> size.set(0),
                () -> Parallel.forEach(count, i -> list[size.getAndIncrement()] = i)));
            report("kept: appending twice, with fences", andThen(() -> size.set(0),
                () -> Parallel.forEach(count, i -> {
                    list[size.getAndIncrement()] = i;
                    list[size.getAndIncrement()] = -i;
                })));
        }
        check(bins[0] > 0 && Arrays.stream(bins).allMatch(bin -> bin == bins[0]), "the bins");
        check(sums[0] > 0 && sums[0] == sums[255], "the sums");
        check(size.get() == 2 * count && Arrays.stream(list).asLongStream().sum() == 0, "the list");
    }

    private static void checkAndClear(float[] out, int stride) {
        check(IntStream.range(0, out.length).allMatch(i -> out[i] == (i % stride == 0 ? 2 : 0)),
                "the elements");
        Arrays.fill(out, 0);
    }

    private static Runnable andThen(Runnable first, Runnable second) {
        return () -> {
            first.run();
            second.run();
        };
    }

    private static double report(String name, Runnable calls) {
        Runnable call = awaited(calls);
        call.run();
        warmUp(WARM_UP_MILLIS, timer(call));
        double median = medians(CALLS, timer(call))[0];
        printLine("%-40s %9.3f ms%s", name, median,
                plain > 0 ? String.format(Locale.ROOT, " %6.2f times", median / plain) : "");
        return median;
    }
}
