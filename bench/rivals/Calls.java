package rivals;

import static common.Data.floats;
import static common.Data.ints;
import static common.Data.sample;

import bc2cl.Parallel;
import bc2cl.Scope;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** Work that is no independent loop, and so has a call of its own in {@code Parallel}. */
final class Calls {
    private static final int TOP = 100;

    private Calls() {
    }

    static double argMax(Way way) {
        int n = way.size(1 << 27, 1 << 23);
        float[] x = floats(n);
        x[n / 3] = x[n / 2] = 2;
        int[] at = {0};
        double millis = way.time(Scope.keep(x), () -> at[0] =
                way.isOnDevice() ? Parallel.floats(n, i -> x[i]).argMax() : argMaxInLoop(x));
        sample(1, 0, i -> n / 3, i -> at[0]);
        return millis;
    }

    private static int argMaxInLoop(float[] x) {
        int best = 0;
        float greatest = x[0];
        for (int i = 1; i < x.length; i++) {
            if (x[i] > greatest) {
                greatest = x[i];
                best = i;
            }
        }
        return best;
    }

    static double filter(Way way) {
        int n = way.size(1 << 27, 1 << 23);
        float[] x = floats(n), kept = new float[n];
        int[] count = {0};
        double millis = way.time(Scope.keep(x, kept), () -> count[0] = way.isOnDevice()
                ? Parallel.filter(n, i -> x[i] > 0.5f, (i, place) -> kept[place] = x[i])
                : filterInLoop(x, kept));
        float[] expected = new float[n];
        sample(1, 0, i -> filterInLoop(x, expected), i -> count[0]);
        sample(n, 0, i -> expected[i], i -> kept[i]);
        return millis;
    }

    private static int filterInLoop(float[] x, float[] kept) {
        int count = 0;
        for (float value : x) {
            if (value > 0.5f) {
                kept[count++] = value;
            }
        }
        return count;
    }

    static double sort(Way way) {
        int n = way.size(1 << 26, 1 << 22);
        int[] values = ints(n, Integer.MAX_VALUE), sorted = new int[n];
        double millis = way.time(Scope.keep(values, sorted), () -> {
            way.forEach(n, i -> sorted[i] = values[i]);
            switch (way) {
                case LOOP -> Arrays.sort(sorted);
                case STREAM -> Arrays.parallelSort(sorted);
                default -> Parallel.sort(sorted);
            }
        });
        Arrays.parallelSort(values);
        sample(n, 0, i -> values[i], i -> sorted[i]);
        return millis;
    }

    static double argSort(Way way) {
        int n = way.size(1 << 26, 1 << 22);
        float[] x = floats(n);
        int[] order = new int[n];
        double millis = way.time(Scope.keep(x, order), way.isOnDevice()
                ? () -> Parallel.floats(n, i -> x[i]).argSort(order)
                : () -> argSortAsLongs(x, order, way == Way.STREAM));
        int[] expected = new int[n];
        argSortAsLongs(x, expected, true);
        sample(n, 0, i -> expected[i], i -> order[i]);
        return millis;
    }

    /** The bits of floats that are not negative are in their order. */
    private static void argSortAsLongs(float[] x, int[] order, boolean isParallel) {
        long[] pairs = new long[x.length];
        Arrays.setAll(pairs, i -> (long) Float.floatToRawIntBits(x[i]) << Integer.SIZE | i);
        if (isParallel) {
            Arrays.parallelSort(pairs);
        } else {
            Arrays.sort(pairs);
        }
        Arrays.setAll(order, i -> (int) pairs[i]);
    }

    static double argTop(Way way) {
        int n = way.size(1 << 27, 1 << 23);
        float[] x = floats(n);
        int[] top = new int[TOP];
        double millis = way.time(Scope.keep(x), way.isOnDevice()
                ? () -> Parallel.floats(n, i -> x[i]).argTop(TOP, top)
                : () -> argTopInHeap(x, top));
        int[] expected = new int[TOP];
        argTopInHeap(x, expected);
        sample(TOP, 0, i -> expected[i], i -> top[i]);
        return millis;
    }

    private static void argTopInHeap(float[] x, int[] top) {
        PriorityQueue<Integer> worstFirst = new PriorityQueue<>(
                Comparator.<Integer>comparingDouble(i -> x[i]).thenComparing(i -> -i));
        IntStream.range(0, top.length).forEach(worstFirst::add);
        float worst = x[worstFirst.peek()];
        for (int i = top.length; i < x.length; i++) {
            if (x[i] > worst) {
                worstFirst.remove();
                worstFirst.add(i);
                worst = x[worstFirst.peek()];
            }
        }
        for (int place = top.length - 1; place >= 0; place--) {
            top[place] = worstFirst.remove();
        }
    }

    static double sumByKey(Way way) {
        int n = way.size(1 << 26, 1 << 22), groups = 1024;
        int[] keys = ints(n, groups);
        float[] values = floats(n), sums = new float[groups];
        double millis = way.time(Scope.keep(keys, values, sums), way.isOnDevice()
                ? () -> Parallel.floats(n, i -> values[i]).sumByKey(i -> keys[i], sums)
                : () -> sumByKeyInLoop(keys, values, sums));
        float[] expected = new float[groups];
        sumByKeyInLoop(keys, values, expected);
        sample(groups, 1e-3, group -> expected[group], group -> sums[group]);
        return millis;
    }

    private static void sumByKeyInLoop(int[] keys, float[] values, float[] sums) {
        Arrays.fill(sums, 0);
        for (int i = 0; i < keys.length; i++) {
            sums[keys[i]] += values[i];
        }
    }
}
