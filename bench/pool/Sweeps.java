package pool;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/** Times one loop without barriers on the pool and as a parallel stream, and compares results. */
public final class Sweeps {
    private static final int SIDE = 512;

    private Sweeps() {
    }

    public static void main(String[] arguments) {
        switch (arguments[0]) {
            case "add":
                add(1 << 23);
                break;
            case "mandelbrot":
                mandelbrot(SIDE * SIDE);
                break;
            case "matmul":
                matmul(SIDE * SIDE);
                break;
            case "blur":
                blur(4 * SIDE);
                break;
            default:
                throw new IllegalArgumentException("no such loop: " + arguments[0]);
        }
    }

    private static void add(int count) {
        float[] a = random(count);
        float[] b = random(count);
        float[] out = new float[count];
        compare("add", out, Range.create(count), new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                out[i] = a[i] + b[i];
            }
        }, () -> IntStream.range(0, count).parallel().forEach(i -> out[i] = a[i] + b[i]));
    }

    private static void mandelbrot(int count) {
        float[] out = new float[count];
        compare("mandelbrot", out, Range.create(count), new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = escapeTime(getGlobalId());
            }
        }, () -> IntStream.range(0, count).parallel().forEach(i -> out[i] = escapeTime(i)));
    }

    private static void matmul(int count) {
        float[] a = random(count);
        float[] out = new float[count];
        compare("matmul", out, Range.create(count), new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = squared(a, getGlobalId());
            }
        }, () -> IntStream.range(0, count).parallel().forEach(i -> out[i] = squared(a, i)));
    }

    private static void blur(int side) {
        float[] in = random((side + 2) * side);
        float[] out = new float[side * side];
        compare("blur", out, Range.create2D(side, side), new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId(1) * side + getGlobalId(0);
                out[i] = (in[i] + in[i + side] + in[i + 2 * side]) / 3;
            }
        }, () -> IntStream.range(0, side * side).parallel()
                .forEach(i -> out[i] = (in[i] + in[i + side] + in[i + 2 * side]) / 3));
    }

    private static int escapeTime(int pixel) {
        float real = 3f * (pixel % SIDE) / SIDE - 2;
        float imaginary = 3f * (pixel / SIDE) / SIDE - 1.5f;
        float x = 0;
        float y = 0;
        int steps = 0;
        for (; steps < 200 && x * x + y * y < 4; steps++) {
            float next = x * x - y * y + real;
            y = 2 * x * y + imaginary;
            x = next;
        }
        return steps;
    }

    private static float squared(float[] matrix, int cell) {
        float sum = 0;
        for (int k = 0; k < SIDE; k++) {
            sum += matrix[cell / SIDE * SIDE + k] * matrix[k * SIDE + cell % SIDE];
        }
        return sum;
    }

    private static float[] random(int count) {
        Random random = new Random(count);
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = random.nextFloat();
        }
        return values;
    }

    @SuppressWarnings("deprecation")
    private static void compare(
            String name, float[] out, Range range, Kernel kernel, Runnable stream) {
        kernel.setExecutionMode(Kernel.EXECUTION_MODE.JTP);
        stream.run();
        float[] expected = out.clone();
        Arrays.fill(out, -1);
        kernel.execute(range);
        if (!Arrays.equals(expected, out)) {
            throw new AssertionError(name + " differs between the pool and the stream");
        }
        double[] times = Timing.medians(21, () -> kernel.execute(range), stream);
        System.out.printf(Locale.ROOT, "%-12s %10.2f %10.2f %7.2f%n", name, times[0], times[1],
                times[0] / times[1]);
    }
}
