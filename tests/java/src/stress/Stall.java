package stress;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import bc2cl.Parallel;
import com.aparapi.Kernel;

/**
 * Measures the longest time for which a thread that allocates is held up during a long kernel, and
 * fails if that is most of the time. The heap needs 1 GB.
 */
public final class Stall {
    private static final int KERNEL_MILLISECONDS = 1000;

    private static volatile boolean watching;

    private Stall() {
    }

    static final class Scramble extends Kernel {
        final int[] values;
        int steps = 4;

        Scramble(int size) {
            values = new int[size];
        }

        @Override
        public void run() {
            values[getGlobalId()] = scramble(values[getGlobalId()] + getGlobalId(), steps);
        }
    }

    public static void main(String[] arguments) {
        System.setProperty("bc2cl.strict", "true");
        System.out.println(Heap.collectors());
        watch("no kernel", () -> Heap.pause(1000));
        watchKernel("4 MB array", 1 << 20);
        watchKernel("320 MB array", 80 << 20);
        watchSurprise("long through its data, 400 KB", 100_000);
        watchSurprise("long through its data, 16 MB", 4 << 20);
    }

    /** A kernel that has been short many times, with the same sizes and scalars, now is not. */
    private static void watchSurprise(String label, int size) {
        int[] steps = {1};
        int[] values = new int[size];
        Runnable call = () -> Parallel.forEach(size, i -> values[i] = scramble(i, steps[0]));
        long start = System.nanoTime();
        steps[0] = 4;
        while (System.nanoTime() - start < 200_000_000L || steps[0] < 64) {
            start = System.nanoTime();
            call.run();
            steps[0] *= 2;
        }
        int many = 3 * steps[0];
        steps[0] = 1;
        for (int round = 0; round < 10; round++) {
            call.run();
        }
        steps[0] = many;
        System.gc();
        watch(label, call);
        assertExact(scramble(size - 1, many), values[size - 1], "the last value");
    }

    private static int scramble(int value, int steps) {
        for (int step = 0; step < steps; step++) {
            value = (value ^ value >>> 15) * 0x2C1B3C6D + step;
        }
        return value;
    }

    private static void watchKernel(String label, int size) {
        Scramble kernel = new Scramble(size);
        kernel.execute(size).execute(size);
        while (kernel.getExecutionTime() < KERNEL_MILLISECONDS) {
            double shortfall = KERNEL_MILLISECONDS / kernel.getExecutionTime();
            kernel.steps = (int) (kernel.steps * Math.min(64, 1.5 * shortfall));
            kernel.execute(size);
        }
        int expected = scramble(kernel.values[size - 1] + size - 1, kernel.steps);
        System.gc();
        watch(label, () -> kernel.execute(size));
        assertOnDevice(kernel);
        assertExact(expected, kernel.values[size - 1], "the last value");
    }

    private static void watch(String label, Runnable work) {
        long[] longest = new long[1];
        watching = true;
        Crew watcher = new Crew().start(1, () -> {
            Object[] recent = new Object[16];
            for (int i = 0; watching; i++) {
                long start = System.nanoTime();
                recent[i & 15] = new byte[16 << 10];
                longest[0] = Math.max(longest[0], System.nanoTime() - start);
            }
        });
        long before = Heap.collections();
        long start = System.nanoTime();
        work.run();
        long time = System.nanoTime() - start;
        long collections = Heap.collections() - before;
        watching = false;
        watcher.join();
        System.out.printf("  %s: %d ms, %d collections, longest stall %d ms%n", label,
                time / 1_000_000, collections, longest[0] / 1_000_000);
        if (longest[0] > time * 3 / 4) {
            throw new AssertionError("the collector was locked out");
        }
    }
}
