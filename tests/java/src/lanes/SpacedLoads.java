package lanes;

import static support.KernelAssertions.assertExact;

import bc2cl.Parallel;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Loads with each short step between work-items, up to the very end of their arrays. */
final class SpacedLoads {
    private SpacedLoads() {
    }

    private static void check(String what, int count, IntToDoubleFunction value) {
        double[] actual = new double[count];
        Parallel.forEach(count, i -> actual[i] = value.applyAsDouble(i));
        assertExact(IntStream.range(0, count).mapToDouble(value).toArray(), actual, what);
    }

    public static void main(String[] arguments) {
        int count = 203;
        Random random = new Random(1);
        byte[] pixels = new byte[3 * count];
        random.nextBytes(pixels);
        int[] pairs = random.ints(2 * count).toArray();
        double[] points = random.doubles(4 * count - 3).toArray();
        check("brief", count, i -> pixels[3 * i + 2] + points[4 * i] + pairs[2 * i + 1]);
        check("under masks", count, i -> {
            double sum = pairs[2 * i];
            for (int k = 0; k < 3 && (i < 100 || sum > 0); k++) {
                sum += pixels[3 * i + k] * points[4 * i];
            }
            return sum;
        });
    }
}
