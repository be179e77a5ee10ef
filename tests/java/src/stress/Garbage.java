package stress;

import static support.KernelAssertions.assertExact;

import bc2cl.Parallel;
import java.util.concurrent.TimeUnit;

/**
 * Threads make large, short-lived garbage while others run kernels without a pause. With a heap of
 * 256 MB, under a quarter of which is alive, none may get an {@link OutOfMemoryError}.
 */
public final class Garbage {
    private static volatile Object latest;

    private Garbage() {
    }

    public static void main(String[] arguments) {
        System.setProperty("bc2cl.strict", "true");
        fill(new int[200_000]);
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.getLong("seconds", 5));
        new Crew().start(3, () -> {
            int[] values = new int[200_000];
            while (System.nanoTime() < end) {
                fill(values);
            }
        }).start(6, () -> {
            while (System.nanoTime() < end) {
                latest = new byte[8 << 20];
            }
        }).join();
    }

    private static void fill(int[] values) {
        values[7] = 0;
        Parallel.forEach(values.length, i -> values[i] = mix(i));
        assertExact(mix(7), values[7], "a value");
    }

    private static int mix(int value) {
        for (int step = 0; step < 20; step++) {
            value = value * 1664525 + 1013904223 ^ value >>> 13;
        }
        return value;
    }
}
