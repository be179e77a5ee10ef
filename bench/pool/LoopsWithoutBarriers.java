package pool;

import static common.Data.floats;
import static common.Data.onCores;
import static common.Harness.check;
import static common.Harness.printLine;
import static common.Harness.warmMedians;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;

/** Times one loop without barriers on the pool and as a parallel stream, and compares results. */
public final class LoopsWithoutBarriers {
    private static final int SIDE = 512;

    public static void main(String[] arguments) {
        switch (arguments[0]) {
            case "add" -> add(1 << 23);
            case "mandelbrot" -> mandelbrot(SIDE * SIDE);
            case "matmul" -> matmul(SIDE * SIDE);
            case "blur" -> blur(4 * SIDE);
            default -> throw new IllegalArgumentException("no such loop: " + arguments[0]);
        }
    }

    private static void add(int count) {
        float[] a = floats(count);
        float[] b = floats(count);
        float[] out = new float[count];
        compare("add", out, Range.create(count), new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                out[i] = a[i] + b[i];
            }
        }, onCores(count, i -> out[i] = a[i] + b[i]));
    }

    private static void mandelbrot(int count) {
        float[] out = new float[count];
        compare("mandelbrot", out, Range.create(count), new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = escapeTime(getGlobalId());
            }
        }, onCores(count, i -> out[i] = escapeTime(i)));
    }

    private static void matmul(int count) {
        float[] a = floats(count);
        float[] out = new float[count];
        compare("matmul", out, Range.create(count), new Kernel() {
            @Override
            public void run() {
                out[getGlobalId()] = squared(a, getGlobalId());
            }
        }, onCores(count, i -> out[i] = squared(a, i)));
    }

    private static void blur(int side) {
        float[] in = floats((side + 2) * side);
        float[] out = new float[side * side];
        compare("blur", out, Range.create2D(side, side), new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId(1) * side + getGlobalId(0);
                out[i] = (in[i] + in[i + side] + in[i + 2 * side]) / 3;
            }
        }, onCores(side * side, i -> out[i] = (in[i] + in[i + side] + in[i + 2 * side]) / 3));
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

    @SuppressWarnings("deprecation")
    private static void compare(
            String name, float[] out, Range range, Kernel kernel, Runnable stream) {
        kernel.setExecutionMode(Kernel.EXECUTION_MODE.JTP);
        stream.run();
        float[] expected = out.clone();
        Arrays.fill(out, -1);
        kernel.execute(range);
        check(Arrays.equals(expected, out), name);
        double[] times = warmMedians(21, () -> kernel.execute(range), stream);
        printLine("%-12s %10.2f %10.2f %7.2f", name, times[0], times[1], times[0] / times[1]);
    }
}
