package workloads;

import java.util.Arrays;
import java.util.Locale;

/**
 * Times one workload on whichever implementation of com.aparapi is on the class path.
 *
 * <p>usage: Measure (gpu | cpu) WORKLOAD. The first word picks the problem size, and the type of
 * device that must have run it. Prints "result", the median time and the first call's, in ms.
 */
public final class Measure {
    private static final int WARM_UP_MILLIS = Integer.getInteger("warmUpMillis", 4000);
    private static final int CALLS = 7;

    private Measure() {
    }

    public static void main(String[] args) {
        Job job = job(args[1], args[0].equals("gpu"));
        double first = millis(job.call());
        job.check().run();
        double spent = 0;
        while (spent < WARM_UP_MILLIS) {
            spent += millis(job.call());
        }
        double[] times = new double[CALLS];
        Arrays.setAll(times, i -> millis(job.call()));
        job.check().run();
        String device = job.kernel().getTargetDevice().getType().name();
        if (!device.equalsIgnoreCase(args[0])) {
            throw new AssertionError(args[1] + " ran on a device of type " + device);
        }
        Arrays.sort(times);
        System.out.printf(Locale.ROOT, "result %.3f %.1f%n", times[CALLS / 2], first);
        job.kernel().dispose();
    }

    private static Job job(String name, boolean large) {
        return switch (name) {
            case "launch1000" -> Add.launch();
            case "newInstance" -> Add.newInstance();
            case "vectorAdd" -> Add.vectorAdd(large);
            case "blackScholes" -> BlackScholes.blackScholes(large);
            case "blur" -> Blur.blur(large);
            case "mandelbrot" -> Mandelbrot.mandelbrot(large);
            case "matmul2dArrays" -> RowMatmul.matmul2dArrays(large);
            case "particles" -> Drift.particles(large);
            case "histogram" -> Histogram.histogram(large);
            case "primeRange" -> BlackScholes.primeRange(large);
            case "matmul" -> Matmul.matmul(large);
            case "nbody" -> Gravity.nbody(large);
            case "life" -> Life.life(large);
            case "reduce" -> GroupSum.reduce(large);
            default -> throw new IllegalArgumentException("there is no workload " + name);
        };
    }

    private static double millis(Runnable call) {
        long start = System.nanoTime();
        call.run();
        return (System.nanoTime() - start) / 1e6;
    }
}
