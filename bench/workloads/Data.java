package workloads;

import java.util.Random;
import java.util.function.IntToDoubleFunction;

/** Random inputs, and spot checks of outputs. */
final class Data {
    static final Random RANDOM = new Random();
    private static final int SAMPLES = 200;

    private Data() {
    }

    static float[] floats(int n) {
        float[] values = new float[n];
        for (int i = 0; i < n; i++) {
            values[i] = RANDOM.nextFloat();
        }
        return values;
    }

    /** Checks the first and the last of n elements, and some at random. */
    static void sample(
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
