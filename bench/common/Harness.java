package common;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.DoubleSupplier;

/** How benchmarks time, check and print. A timer makes one call and gives its milliseconds. */
public final class Harness {
    private Harness() {
    }

    public static DoubleSupplier timer(Runnable call) {
        return () -> {
            long start = System.nanoTime();
            call.run();
            return (System.nanoTime() - start) / 1e6;
        };
    }

    public static void warmUp(int millis, DoubleSupplier... timers) {
        for (long start = System.nanoTime(); System.nanoTime() - start < millis * 1_000_000L;) {
            Arrays.stream(timers).forEach(DoubleSupplier::getAsDouble);
        }
    }

    /** Each timer's times, shortest first. Timers take turns, so that all meet the same load. */
    public static double[][] sortedTimes(int rounds, DoubleSupplier... timers) {
        double[][] times = new double[timers.length][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int at = 0; at < timers.length; at++) {
                times[at][round] = timers[at].getAsDouble();
            }
        }
        Arrays.stream(times).forEach(Arrays::sort);
        return times;
    }

    public static double[] medians(int rounds, DoubleSupplier... timers) {
        return Arrays.stream(sortedTimes(rounds, timers)).mapToDouble(t -> t[rounds / 2]).toArray();
    }

    /** The median milliseconds of each call, after two seconds of warm-up. */
    public static double[] warmMedians(int rounds, Runnable... calls) {
        var timers = Arrays.stream(calls).map(Harness::timer).toArray(DoubleSupplier[]::new);
        warmUp(2000, timers);
        return medians(rounds, timers);
    }

    public static void check(boolean isRight, String what) {
        if (!isRight) {
            throw new AssertionError("wrong results in " + what);
        }
    }

    /** Wrong arguments end the JVM with the status for which bench/run shows the usage. */
    public static void checkUsage(boolean isRight) {
        if (!isRight) {
            System.exit(2);
        }
    }

    /** Prints one line, with a decimal point in every locale. */
    public static void printLine(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
