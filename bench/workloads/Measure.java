package workloads;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.DoubleSupplier;

/**
 * Times one workload on whichever implementation of com.aparapi is on the class path.
 *
 * <p>usage: Measure (gpu | cpu) WORKLOAD (kernel | busy | stream | twin), where "busy" is the
 * kernel while another thread allocates. The first word picks the problem size, and the type of
 * device that must run it. Prints "result", the median time and the first call's, in ms; or zeros
 * for a twin that does not exist.
 */
public final class Measure {
    private static final int WARM_UP_MILLIS = Integer.getInteger("warmUpMillis", 4000);
    private static final int CALLS = Integer.getInteger("calls", 7);

    private Measure() {
    }

    public static void main(String[] args) {
        Job job = job(args[1], args[0].equals("gpu"));
        DoubleSupplier timed = switch (args[2]) {
            case "kernel" -> () -> millis(job.call());
            case "busy" -> {
                allocateForGood();
                yield () -> millis(job.call());
            }
            case "stream" -> () -> millis(job.stream());
            default -> Twins.of(job.kernel());
        };
        double[] times = timed == null ? new double[2] : measure(timed, job.check());
        String device = job.kernel().getTargetDevice().getType().name();
        if (!device.equalsIgnoreCase(args[0])) {
            throw new AssertionError(args[1] + " ran on a device of type " + device);
        }
        System.out.printf(Locale.ROOT, "result %.3f %.1f%n", times[0], times[1]);
        job.kernel().dispose();
    }

    private static void allocateForGood() {
        Thread allocator = new Thread(() -> {
            Object[] recent = new Object[1024];
            for (int i = 0; ; i = (i + 1) % recent.length) {
                recent[i] = new byte[4096];
            }
        });
        allocator.setDaemon(true);
        allocator.start();
    }

    /** The median time and the first call's. */
    static double[] measure(DoubleSupplier timed, Runnable check) {
        double first = timed.getAsDouble();
        check.run();
        long warm = System.nanoTime() + WARM_UP_MILLIS * 1_000_000L;
        while (System.nanoTime() - warm < 0) {
            timed.getAsDouble();
        }
        double[] times = new double[CALLS];
        Arrays.setAll(times, i -> timed.getAsDouble());
        check.run();
        Arrays.sort(times);
        return new double[] {times[CALLS / 2], first};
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
            case "sparseProduct" -> new Numerical.SparseProduct(1 << (large ? 22 : 18)).job();
            case "nearestCentre" -> new Numerical.NearestCentre(1 << (large ? 22 : 16)).job();
            case "fourier" -> new Numerical.Fourier(1 << (large ? 15 : 11)).job();
            case "transpose" -> new Numerical.Transpose(1 << (large ? 26 : 22)).job();
            case "pendulum" -> new Numerical.Pendulum(1 << (large ? 22 : 15)).job();
            case "collatz" -> new Discrete.Collatz(1 << (large ? 23 : 18)).job();
            case "checksum" -> new Discrete.Checksum(1 << (large ? 22 : 18)).job();
            case "binarySearch" -> new Discrete.BinarySearch(1 << (large ? 24 : 19)).job();
            case "monteCarlo" -> new Discrete.MonteCarlo(1 << (large ? 22 : 15)).job();
            case "textSearch" -> new Discrete.TextSearch(1 << (large ? 26 : 22)).job();
            default -> throw new IllegalArgumentException("there is no workload " + name);
        };
    }

    static double millis(Runnable call) {
        long start = System.nanoTime();
        call.run();
        return (System.nanoTime() - start) / 1e6;
    }
}
