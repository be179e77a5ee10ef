// bench/run jdk [COUNT]
// Loops over strings, maps, records and big numbers, beside a parallel stream
// Each has COUNT items, by default a million, but there are a hundredth as many modular powers.
package jdk;

import static common.Harness.check;
import static common.Harness.medians;
import static common.Harness.printLine;
import static common.Harness.timer;
import static common.Harness.warmUp;

import bc2cl.Parallel;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The objects are gathered and sent in every call, as in a program that uses no scope. */
public final class JdkClasses {
    private static final int CALLS = 5;
    /** Enough that the median is not one of those that a collection interrupts. */
    private static final int RECORD_CALLS = 31;
    private static final int LETTERS = 100;
    private static final int BITS = 2048;
    private static final Random RANDOM = new Random(1);

    private JdkClasses() {
    }

    private record Point(double x, double y) {
    }

    public static void main(String[] arguments) {
        int count = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 1_000_000;
        printLine("%-16s %10s %10s %10s %9s", "", "first, ms", "later", "stream", "speed-up");
        editDistances(count);
        join(count);
        roots(count);
        modularPowers(Math.max(count / 100, 1));
        newRecords(count);
    }

    private static void editDistances(int count) {
        String[] words = new String[count + 1];
        Arrays.setAll(words, i -> RANDOM.ints(LETTERS, 'a', 'e').collect(StringBuilder::new,
                StringBuilder::appendCodePoint, StringBuilder::append).toString());
        int[] ours = new int[count];
        int[] theirs = new int[count];
        compare("edit distances", count, i -> ours[i] = distance(words[i], words[i + 1]),
            i -> theirs[i] = distance(words[i], words[i + 1]));
        check(Arrays.equals(ours, theirs), "the distances");
    }

    private static int distance(String from, String to) {
        int[] row = new int[to.length() + 1];
        Arrays.setAll(row, column -> column);
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
            }
        }
        return row[to.length()];
    }

    private static void join(int count) {
        Map<Integer, Integer> prices = new HashMap<>();
        IntStream.range(0, count / 100 + 1).forEach(key -> prices.put(7 * key, key % 1000));
        int[] keys = RANDOM.ints(count, 0, 7 * prices.size()).toArray();
        int[] ours = new int[count];
        int[] theirs = new int[count];
        compare("HashMap join", count, i -> ours[i] = prices.getOrDefault(keys[i], -1),
            i -> theirs[i] = prices.getOrDefault(keys[i], -1));
        check(Arrays.equals(ours, theirs), "the join");
    }

    private static void newRecords(int count) {
        Point[] points = new Point[count];
        Arrays.setAll(points, i -> new Point(i, RANDOM.nextDouble()));
        Point[] ours = new Point[count];
        Point[] theirs = new Point[count];
        var device = timer(
            () -> Parallel.forEach(count, i -> ours[i] = new Point(points[i].y, -points[i].x)));
        var setAll = timer(
            () -> Arrays.parallelSetAll(theirs, i -> new Point(points[i].y, -points[i].x)));
        double first = device.getAsDouble();
        warmUp(1000, device, setAll);
        double[] times = medians(RECORD_CALLS, device, setAll);
        printRow("new records", first, times);
        printLine("New records take %.1f times as long as parallelSetAll (target 6), and the first"
                + " call %.1f times (target 31).", times[0] / times[1], first / times[1]);
        check(Arrays.equals(ours, theirs), "the records");
    }

    /** Kepler's equation, for orbits of many shapes. */
    private static void roots(int count) {
        double[] anomalies = RANDOM.doubles(count, 0, Math.PI).toArray();
        double[] eccentricities = RANDOM.doubles(count, 0, 0.99).toArray();
        IntToDoubleFunction root = i -> Brent.root(
            x -> x - eccentricities[i] * Math.sin(x) - anomalies[i], 0, 4, 1e-12);
        double[] ours = new double[count];
        double[] theirs = new double[count];
        compare("Brent roots", count, i -> ours[i] = root.applyAsDouble(i),
            i -> theirs[i] = root.applyAsDouble(i));
        check(IntStream.range(0, count).allMatch(i -> Math.abs(ours[i] - theirs[i]) < 1e-11),
                "the roots");
    }

    private static void modularPowers(int count) {
        BigInteger modulus = new BigInteger(BITS, RANDOM).setBit(BITS - 1).setBit(0);
        BigInteger exponent = new BigInteger(BITS, RANDOM).setBit(BITS - 1);
        BigInteger[] bases = new BigInteger[count];
        Arrays.setAll(bases, i -> new BigInteger(BITS - 1, RANDOM));
        BigInteger[] ours = new BigInteger[count];
        BigInteger[] theirs = new BigInteger[count];
        compare("modular powers", count, i -> ours[i] = bases[i].modPow(exponent, modulus),
            i -> theirs[i] = bases[i].modPow(exponent, modulus));
        check(Arrays.equals(ours, theirs), "the powers");
    }

    private static void compare(String name, int count, IntConsumer ours, IntConsumer theirs) {
        var device = timer(() -> Parallel.forEach(count, ours));
        var stream = timer(() -> IntStream.range(0, count).parallel().forEach(theirs));
        double first = device.getAsDouble();
        stream.getAsDouble();
        printRow(name, first, medians(CALLS, device, stream));
    }

    private static void printRow(String name, double first, double[] times) {
        printLine("%-16s %10.1f %10.2f %10.2f %9.2f", name, first, times[0], times[1],
                times[1] / times[0]);
    }
}
