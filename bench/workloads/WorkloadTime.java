package workloads;

import static common.Harness.medians;
import static common.Harness.printLine;
import static common.Harness.timer;
import static common.Harness.warmUp;

import java.util.function.DoubleSupplier;

/**
 * Times one workload for {@link WorkloadTable}, on whichever com.aparapi is on the class path. The
 * arguments are (gpu | cpu) WORKLOAD (kernel | busy | stream | twin). Prints "result", the median
 * time and the first call's, in ms; or nothing for a twin that does not exist.
 */
public final class WorkloadTime {
    private static final int WARM_UP_MILLIS = Integer.getInteger("warmUpMillis", 4000);
    private static final int CALLS = Integer.getInteger("calls", 7);

    public static void main(String[] args) {
        Job job = job(args[1], args[0].equals("gpu"));
        DoubleSupplier timed = switch (args[2]) {
            case "kernel" -> timer(job.call());
            case "busy" -> {
                allocateForGood();
                yield timer(job.call());
            }
            case "stream" -> timer(job.stream());
            default -> Twins.of(job.kernel());
        };
        if (timed == null) {
            return;
        }
        double[] times = measure(timed, job.check());
        String device = job.kernel().getTargetDevice().getType().name();
        if (!device.equalsIgnoreCase(args[0])) {
            throw new AssertionError(args[1] + " ran on a device of type " + device);
        }
        printLine("result %.3f %.1f", times[0], times[1]);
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
        warmUp(WARM_UP_MILLIS, timed);
        double median = medians(CALLS, timed)[0];
        check.run();
        return new double[] {median, first};
    }

    private static Job job(String name, boolean large) {
        return switch (name) {
            case "launch1000" -> Add.launch();
            case "newInstance" -> Add.newInstance();
            case "vectorAdd" -> Add.vectorAdd(1 << (large ? 26 : 23));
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
}
