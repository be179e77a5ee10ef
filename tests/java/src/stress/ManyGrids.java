package stress;

import static support.KernelAssertions.assertExact;

import bc2cl.Parallel;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs a kernel without lanes from many threads, in ranges that keep growing. */
public final class ManyGrids {
    private static final int THREADS = 8;
    private static final int ROUNDS = 50;

    private ManyGrids() {
    }

    public static void main(String[] arguments) {
        AtomicInteger calls = new AtomicInteger();
        new Crew().start(THREADS, () -> {
            for (int round = 0; round < ROUNDS; round++) {
                // Two calls in a row have the same range, and may run together.
                countDigits(4096 + 256 * (calls.getAndIncrement() / 2), 7);
            }
        }).join();
    }

    private static void countDigits(int count, int base) {
        int[] out = new int[count];
        Parallel.forEach(count, i -> out[i] = onesIn(i, base));
        assertExact(onesIn(count - 1, base), out[count - 1], "the last element");
    }

    /** An array whose length is not fixed keeps a kernel from having lanes. */
    private static int onesIn(int number, int base) {
        int[] counts = new int[base];
        for (int rest = number; rest > 0; rest /= base) {
            counts[rest % base]++;
        }
        return counts[1];
    }
}
