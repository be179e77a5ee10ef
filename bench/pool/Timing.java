package pool;

import java.util.Arrays;

/** Times calls in turn, so that all of them meet the same load on the machine. */
public final class Timing {
    private static final long WARM_UP_NANOS = 2_000_000_000L;

    private Timing() {
    }

    /** The median milliseconds of each call. */
    public static double[] medians(int rounds, Runnable... calls) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < WARM_UP_NANOS) {
            Arrays.stream(calls).forEach(Runnable::run);
        }
        double[][] times = new double[calls.length][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int call = 0; call < calls.length; call++) {
                long before = System.nanoTime();
                calls[call].run();
                times[call][round] = (System.nanoTime() - before) / 1e6;
            }
        }
        return Arrays.stream(times)
                .mapToDouble(row -> Arrays.stream(row).sorted().toArray()[rounds / 2]).toArray();
    }
}
