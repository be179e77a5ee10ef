package common;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Files, random inputs, parallel loops, and spot checks of outputs. */
public final class Data {
    public static final Random RANDOM = new Random();
    private static final int SAMPLES = 200;

    private Data() {
    }

    /** The text of a file in the running benchmark's folder. */
    public static String resource(String name) {
        try (InputStream file = Data.class.getResourceAsStream("/" + name)) {
            return new String(file.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static float[] floats(int n) {
        float[] values = new float[n];
        onCores(n, i -> values[i] = ThreadLocalRandom.current().nextFloat()).run();
        return values;
    }

    public static double[] doubles(int n) {
        double[] values = new double[n];
        Arrays.parallelSetAll(values, i -> ThreadLocalRandom.current().nextDouble());
        return values;
    }

    public static int[] ints(int n, int bound) {
        int[] values = new int[n];
        Arrays.parallelSetAll(values, i -> ThreadLocalRandom.current().nextInt(bound));
        return values;
    }

    public static byte[] bytes(int n) {
        byte[] values = new byte[n];
        RANDOM.nextBytes(values);
        return values;
    }

    /** The loop as a Java programmer would run it with no device. */
    public static Runnable onCores(int n, IntConsumer item) {
        return () -> IntStream.range(0, n).parallel().forEach(item);
    }

    /** Checks the first and the last of n elements, and some at random. */
    public static void sample(
            int n, double tolerance, IntToDoubleFunction expected, IntToDoubleFunction actual) {
        for (int k = 0; k < SAMPLES; k++) {
            int i = k == 0 ? 0 : k == 1 ? n - 1 : RANDOM.nextInt(n);
            double want = expected.applyAsDouble(i);
            double got = actual.applyAsDouble(i);
            if (!(Math.abs(want - got) <= tolerance * Math.max(1, Math.abs(want)))) {
                throw new AssertionError("element " + i + ": expected " + want + ", got " + got);
            }
        }
    }
}
