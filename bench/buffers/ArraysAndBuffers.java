// bench/run buffers
// One kernel on arrays and on direct buffers, and how long it stalls an allocation
// JVM options: -Xms1g -Xmx1g -Xmn32m
package buffers;

import static common.Harness.check;
import static common.Harness.printLine;
import static common.Harness.warmMedians;

import bc2cl.Parallel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;

/** One kernel on each kind of storage. One round times the memory, and many show stalls. */
public final class ArraysAndBuffers {
    private static final int COUNT = 1 << 23;
    private static final int MANY_ROUNDS = 400;
    private static final String[] NAMES = {
        "float[]", "FloatBuffer, native order", "FloatBuffer, other order", "ByteBuffer",
    };

    private static volatile Object garbage;

    private final float[] in = new float[COUNT];
    private final float[] out = new float[COUNT];
    private final ByteBuffer[] ins = new ByteBuffer[NAMES.length - 1];
    private final ByteBuffer[] outs = new ByteBuffer[ins.length];

    private ArraysAndBuffers() {
        for (int i = 0; i < COUNT; i++) {
            in[i] = i % 1000;
        }
        for (int i = 0; i < ins.length; i++) {
            boolean isBig = ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN != (i == 1);
            ByteOrder order = isBig ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
            ins[i] = ByteBuffer.allocateDirect(4 * COUNT).order(order);
            outs[i] = ByteBuffer.allocateDirect(4 * COUNT).order(order);
            ins[i].asFloatBuffer().put(in);
        }
    }

    public static void main(String[] arguments) {
        ArraysAndBuffers data = new ArraysAndBuffers();
        double[] millis = warmMedians(41, data.calls(1));
        data.checkResults();
        Runnable[] slow = data.calls(MANY_ROUNDS);
        printLine("%-26s %13s %14s %18s", "storage", "short call ms", "long call ms",
                "longest stall ms");
        for (int i = 0; i < NAMES.length; i++) {
            slow[i].run();
            double[] times = allocateDuring(slow[i]);
            printLine("%-26s %13.2f %14.0f %18.1f", NAMES[i], millis[i], times[0], times[1]);
        }
        data.checkResults();
    }

    private static float work(float value, int rounds) {
        float result = value;
        for (int round = 0; round < rounds; round++) {
            result = result * 0.999f + 1;
        }
        return result;
    }

    private Runnable[] calls(int rounds) {
        return new Runnable[] {
            () -> Parallel.forEach(COUNT, i -> out[i] = work(in[i], rounds)),
            onViews(ins[0].asFloatBuffer(), outs[0].asFloatBuffer(), rounds),
            onViews(ins[1].asFloatBuffer(), outs[1].asFloatBuffer(), rounds),
            onBytes(ins[2], outs[2], rounds),
        };
    }

    private static Runnable onViews(FloatBuffer from, FloatBuffer to, int rounds) {
        return () -> Parallel.forEach(COUNT, i -> to.put(i, work(from.get(i), rounds)));
    }

    private static Runnable onBytes(ByteBuffer from, ByteBuffer to, int rounds) {
        IntConsumer body = i -> to.putFloat(4 * i, work(from.getFloat(4 * i), rounds));
        return () -> Parallel.forEach(COUNT, body);
    }

    private void checkResults() {
        for (ByteBuffer results : outs) {
            check(results.asFloatBuffer().equals(FloatBuffer.wrap(out)), "a buffer");
        }
    }

    /** The milliseconds that the call took, and those of the slowest allocation meanwhile. */
    private static double[] allocateDuring(Runnable call) {
        long start = System.nanoTime();
        CompletableFuture<Void> running = Parallel.async(call);
        long longest = 0;
        while (!running.isDone()) {
            long before = System.nanoTime();
            garbage = new byte[4096];
            longest = Math.max(longest, System.nanoTime() - before);
        }
        running.join();
        return new double[] {(System.nanoTime() - start) / 1e6, longest / 1e6};
    }
}
