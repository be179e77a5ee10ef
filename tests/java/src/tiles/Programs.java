package tiles;

import static support.KernelAssertions.assertExact;

import bc2cl.Parallel;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/** What the programs of this folder share. Each runs a loop on a device and in Java. */
final class Programs {
    private Programs() {
    }

    /** Of very different sizes, so that another order of additions gives other bits. */
    static float[] floats(int count) {
        Random random = new Random(count);
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = Math.scalb(random.nextFloat() - 0.4f, random.nextInt(12) - 8);
        }
        return values;
    }

    static int[] ints(int count, int bound) {
        return new Random(count).ints(count, 0, bound).toArray();
    }

    interface Line {
        IntConsumer writing(float[] out);
    }

    interface Plane {
        Parallel.Body2 writing(float[] out);
    }

    static void compare(String name, int count, int outputs, Line line) {
        float[] expected = floats(outputs);
        float[] actual = expected.clone();
        Parallel.forEach(count, line.writing(actual));
        IntConsumer body = line.writing(expected);
        for (int i = 0; i < count; i++) {
            body.accept(i);
        }
        assertExact(expected, actual, name);
    }

    static void comparePlane(String name, int width, int height, Plane plane) {
        float[] expected = floats(width * height);
        float[] actual = expected.clone();
        Parallel.forEach(width, height, plane.writing(actual));
        Parallel.Body2 body = plane.writing(expected);
        for (int i = 0; i < width * height; i++) {
            body.accept(i % width, i / width);
        }
        assertExact(expected, actual, name);
    }

    static float[][] rows(int count, IntFunction<float[]> row) {
        float[][] rows = new float[count][];
        Arrays.setAll(rows, row);
        return rows;
    }
}
