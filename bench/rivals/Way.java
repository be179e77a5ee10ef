package rivals;

import static common.Harness.medians;
import static common.Harness.timer;
import static common.Harness.warmUp;

import bc2cl.FloatValues;
import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Who runs a workload's loops: bc2cl on a device, or the JDK alone. The bodies are the same. */
enum Way {
    GPU, CPU, LOOP, STREAM;

    private static final int ROUNDS = 7;
    private static final int ROUND_MILLIS = 20;
    private static final int MOST_CALLS_IN_ROUND = 100;
    private static final int STRETCHES = 64;

    private interface StretchBody {
        void accept(int stretch, int from, int to);
    }

    boolean isOnDevice() {
        return this == GPU || this == CPU;
    }

    int size(int onGpu, int onCpu) {
        return this == GPU ? onGpu : onCpu;
    }

    /** The median milliseconds of a warm call in the scope, which is then closed. */
    double time(Scope scope, Runnable call) {
        try (scope) {
            DoubleSupplier once = round(1, call);
            once.getAsDouble();
            warmUp(Integer.getInteger("warmUpMillis", size(1000, 2000)), once);
            int calls = (int) Math.min(MOST_CALLS_IN_ROUND, 1 + ROUND_MILLIS / once.getAsDouble());
            return medians(ROUNDS, round(calls, call))[0] / calls;
        }
    }

    /** A round ends by reading a value from the device, so that any queued work counts. */
    private DoubleSupplier round(int calls, Runnable call) {
        return timer(() -> {
            for (int done = 0; done < calls; done++) {
                call.run();
            }
            if (isOnDevice()) {
                Parallel.ints(1, i -> i).sum();
            }
        });
    }

    void forEach(int count, IntConsumer body) {
        if (isOnDevice()) {
            Parallel.forEach(count, body);
            return;
        }
        inStretches(count, (stretch, from, to) -> {
            for (int i = from; i < to; i++) {
                body.accept(i);
            }
        });
    }

    void forEach(int width, int height, Parallel.Body2 body) {
        if (isOnDevice()) {
            Parallel.forEach(width, height, body);
            return;
        }
        forEach(height, y -> {
            for (int x = 0; x < width; x++) {
                body.accept(x, y);
            }
        });
    }

    void forEach(int width, int height, int depth, Parallel.Body3 body) {
        if (isOnDevice()) {
            Parallel.forEach(width, height, depth, body);
            return;
        }
        forEach(height * depth, row -> {
            int y = row % height, z = row / height;
            for (int x = 0; x < width; x++) {
                body.accept(x, y, z);
            }
        });
    }

    /** Runs a kernel, or in plain Java the method to which its {@code run} hands the id. */
    void execute(Kernel kernel, int count, IntConsumer method) {
        if (isOnDevice()) {
            kernel.execute(count);
        } else {
            forEach(count, method);
        }
    }

    float sum(int count, FloatValues.Function term) {
        if (isOnDevice()) {
            return Parallel.floats(count, term).sum();
        }
        double[] sums = new double[STRETCHES];
        inStretches(count, (stretch, from, to) -> {
            double sum = 0;
            for (int i = from; i < to; i++) {
                sum += term.applyAsFloat(i);
            }
            sums[stretch] = sum;
        });
        return (float) Arrays.stream(sums).sum();
    }

    void prefixSum(int[] values, int[] sums) {
        if (isOnDevice()) {
            Parallel.ints(values.length, i -> values[i]).prefixSum(sums);
        } else if (this == STREAM) {
            System.arraycopy(values, 0, sums, 0, values.length);
            Arrays.parallelPrefix(sums, Integer::sum);
        } else {
            for (int i = 0, sum = 0; i < values.length; i++) {
                sum += values[i];
                sums[i] = sum;
            }
        }
    }

    /** A stream hands out stretches of indices, because the JIT does best with a counted loop. */
    private void inStretches(long count, StretchBody body) {
        if (this == LOOP) {
            body.accept(0, 0, (int) count);
            return;
        }
        IntStream.range(0, STRETCHES).parallel().forEach(stretch -> body.accept(stretch,
                (int) (count * stretch / STRETCHES), (int) (count * (stretch + 1) / STRETCHES)));
    }
}
