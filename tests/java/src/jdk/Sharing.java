package jdk;

import static jdk.Loops.check;
import static jdk.Loops.require;

import bc2cl.Parallel;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;

/** What the JVM's threads share: counters and unseeded generators. */
final class Sharing {
    private static final int ITEMS = 20_000;

    private Sharing() {
    }

    static void run() {
        check("counters", Sharing::count);
        check("exchanges", Sharing::exchange);
        check("retries", Sharing::retry);
        check("flags", Sharing::flag);
        check("draws", Sharing::draw);
        AtomicIntegerArray few = new AtomicIntegerArray(5);
        Loops.compare("the exception for a bad index", i -> {
            try {
                return few.get(i - 2);
            } catch (IndexOutOfBoundsException bad) {
                return bad instanceof ArrayIndexOutOfBoundsException ? 1 : 2;
            }
        });
    }

    /** Another thread counts in the same places all the while. */
    private static void count() {
        AtomicIntegerArray bins = new AtomicIntegerArray(16);
        LongAdder total = new LongAdder();
        AtomicBoolean isDone = new AtomicBoolean();
        int[] rounds = {0};
        Thread neighbour = new Thread(() -> {
            for (; !isDone.get(); rounds[0]++) {
                bins.incrementAndGet(0);
                total.increment();
                Thread.yield();
            }
        });
        neighbour.start();
        try {
            for (int call = 0; call < 10; call++) {
                Parallel.forEach(ITEMS, i -> {
                    bins.incrementAndGet(i & 15);
                    total.add(i);
                });
            }
        } finally {
            isDone.set(true);
            join(neighbour);
        }
        for (int bin = 0; bin < 16; bin++) {
            require(bins.get(bin) == 10 * ITEMS / 16 + (bin == 0 ? rounds[0] : 0), "bin " + bin);
        }
        require(total.sum() == 5L * ITEMS * (ITEMS - 1) + rounds[0], "the total is " + total);
    }

    private static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException unexpected) {
            throw new AssertionError(unexpected);
        }
    }

    private static void exchange() {
        AtomicLongArray[] cells = {new AtomicLongArray(3), new AtomicLongArray(new long[] {7, 9})};
        int winners = Parallel.count(ITEMS, i -> {
            cells[0].accumulateAndGet(i % 3, i, Math::max);
            return cells[1].compareAndSet(1, 9, cells[1].get(0));
        });
        require(winners == 1, winners + " work-items won");
        String outcome = Arrays.toString(cells);
        require(outcome.equals("[[19998, 19999, 19997], [7, 7]]"), outcome);
    }

    private static void retry() {
        AtomicIntegerArray sums = new AtomicIntegerArray(2);
        AtomicLongArray extremes = new AtomicLongArray(2);
        Parallel.forEach(ITEMS, i -> {
            int old;
            do {
                old = sums.get(i % 2);
            } while (!sums.compareAndSet(i % 2, old, (old + i) % 1009));
            while (true) {
                long most = extremes.get(0);
                if (most >= i || extremes.compareAndSet(0, most, i)) {
                    break;
                }
            }
            long least = extremes.get(1);
            while (-i < least && !extremes.compareAndSet(1, least, -i)) {
                least = extremes.get(1);
            }
        });
        String outcome = sums + " " + extremes;
        require(outcome.equals("[118, 28] [19999, -19999]"), outcome);
    }

    private static void flag() {
        AtomicBoolean[] flags = {new AtomicBoolean(), new AtomicBoolean(), new AtomicBoolean(true)};
        Parallel.forEach(ITEMS, i -> {
            if (i % 1000 == 7 && !flags[0].get()) {
                flags[i < 0 ? 1 : 0].set(true);
                flags[2].set(false);
            }
        });
        require(Arrays.toString(flags).equals("[true, false, false]"), Arrays.toString(flags));
    }

    /** Each mean may be off by about eight standard deviations. */
    private static void draw() {
        double[] uniform = new double[4 * ITEMS];
        double[] dice = new double[ITEMS];
        double[] squares = new double[ITEMS];
        for (int call = 0; call < 2; call++) {
            int first = 2 * ITEMS * call;
            Parallel.forEach(200, ITEMS / 200, (x, y) -> {
                int i = 200 * y + x;
                ThreadLocalRandom random = ThreadLocalRandom.current();
                uniform[first + 2 * i] = Math.random();
                uniform[first + 2 * i + 1] = random.nextDouble();
                dice[i] = random.nextInt(1, 7) + new Random().nextInt(3);
                double normal = random.nextGaussian();
                squares[i] = normal * normal;
            });
        }
        require(Arrays.stream(uniform).allMatch(x -> x >= 0 && x < 1), "a draw is out of range");
        require(Arrays.stream(uniform).distinct().count() > uniform.length - 3, "draws repeat");
        requireMean(uniform, 0.5, 0.01);
        requireMean(dice, 4.5, 0.11);
        requireMean(squares, 1, 0.08);
    }

    private static void requireMean(double[] values, double expected, double tolerance) {
        double mean = Arrays.stream(values).average().getAsDouble();
        require(Math.abs(mean - expected) < tolerance, "the mean is " + mean + ", not " + expected);
    }
}
