// bench/run builtins
// Atomics and random numbers beside a parallel stream
package builtins;

import static common.Data.onCores;
import static common.Harness.check;
import static common.Harness.printLine;
import static common.Harness.warmMedians;

import bc2cl.Builtins;
import bc2cl.Parallel;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Each built-in beside what one would write without it, on a parallel stream. */
public final class AtomicsAndRandom {
    private static final int COUNT = 1 << 22;
    private static final int BINS = 256;
    private static final int TUNING_CALLS = 150;

    public static void main(String[] arguments) {
        int[] bins = IntStream.range(0, COUNT).map(i -> Builtins.randomBelow(1, i, BINS)).toArray();
        printLine("%-38s %10s %11s %8s", "work", "kernel ms", "stream ms", "ratio");

        long[] longs = new long[BINS];
        AtomicLongArray atomicLongs = new AtomicLongArray(BINS);
        race("long histogram", i -> Builtins.atomicAdd(longs, bins[i], i),
            i -> atomicLongs.addAndGet(bins[i], i),
            () -> IntStream.range(0, BINS).allMatch(bin -> longs[bin] == atomicLongs.get(bin)));

        float[] floats = new float[BINS];
        AtomicIntegerArray bits = new AtomicIntegerArray(BINS);
        race("float histogram", i -> Builtins.atomicAdd(floats, bins[i], 1),
            i -> bits.updateAndGet(bins[i],
                old -> Float.floatToRawIntBits(Float.intBitsToFloat(old) + 1)),
            () -> IntStream.range(0, BINS)
                    .allMatch(bin -> floats[bin] == Float.intBitsToFloat(bits.get(bin))));

        float[] drawn = new float[COUNT];
        float[] streamed = new float[COUNT];
        IntConsumer draw = i -> drawn[i] = Builtins.randomFloat(7, i);
        race("random floats, the same", draw, i -> streamed[i] = Builtins.randomFloat(7, i),
            () -> Arrays.equals(drawn, streamed));
        race("random floats, ThreadLocalRandom", draw,
            i -> streamed[i] = ThreadLocalRandom.current().nextFloat(),
            () -> !Arrays.equals(drawn, streamed));
    }

    private static void race(String name, IntConsumer inKernel, IntConsumer inStream,
            BooleanSupplier isRight) {
        Runnable kernel = () -> Parallel.forEach(COUNT, inKernel);
        Runnable stream = onCores(COUNT, inStream);
        kernel.run();
        stream.run();
        check(isRight.getAsBoolean(), name);
        for (int call = 0; call < TUNING_CALLS; call++) {
            kernel.run();
        }
        double[] millis = warmMedians(15, kernel, stream);
        printLine("%-38s %10.2f %11.2f %8.1f", name, millis[0], millis[1], millis[1] / millis[0]);
    }
}
