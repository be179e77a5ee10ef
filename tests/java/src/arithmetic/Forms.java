package arithmetic;

import static support.KernelAssertions.assertExact;

import bc2cl.Builtins;
import bc2cl.Parallel;
import java.util.Random;
import java.util.function.Function;
import reliability.Pose;

/** Subnormal numbers in the loops that get tiles, and in atomics. */
final class Forms {
    private static final int WIDTH = 70;
    private static final int HEIGHT = 37;

    private Forms() {
    }

    /** With so few bits that a sum of subnormal ones is the same in any order. */
    private static float[] floats(int count, int exponent) {
        Random random = new Random(count);
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = Math.scalb((float) random.nextInt(2000) - 900, exponent);
        }
        return values;
    }

    private static void compare(String name, int height, Function<float[], Parallel.Body2> loop) {
        float[] expected = new float[WIDTH * HEIGHT];
        float[] actual = expected.clone();
        Parallel.Body2 body = loop.apply(actual);
        if (height == 1) {
            Parallel.forEach(WIDTH, x -> body.accept(x, 0));
        } else {
            Parallel.forEach(WIDTH, height, body);
        }
        for (int i = 0; i < WIDTH * height; i++) {
            loop.apply(expected).accept(i % WIDTH, i / WIDTH);
        }
        assertExact(expected, actual, name);
    }

    public static void main(String[] arguments) {
        Pose.adopt();
        int n = 300 + arguments.length;
        float[] left = floats(HEIGHT * n, -80);
        float[] right = floats(n * WIDTH, -75);
        float[] tiny = floats(n * WIDTH, -149);
        compare("a product", HEIGHT, out -> (x, y) -> {
            float sum = 0;
            for (int k = 0; k < n; k++) {
                sum += left[y * n + k] * right[k * WIDTH + x];
            }
            out[y * WIDTH + x] = sum;
        });
        compare("sums of rows", 1, out -> (x, y) -> {
            float sum = 0;
            for (int k = 0; k < n; k++) {
                sum += tiny[x * n + k] / 3;
            }
            out[x] = sum;
        });
        compare("atomics", HEIGHT, out -> (x, y) -> {
            Builtins.atomicAdd(out, x % 4, tiny[y * WIDTH + x]);
            Builtins.atomicMin(out, 4 + x % 4, tiny[y * WIDTH + x]);
            Builtins.atomicMax(out, 8 + x % 4, tiny[y * WIDTH + x]);
        });
    }
}
