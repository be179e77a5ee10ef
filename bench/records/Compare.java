package records;

import java.util.Arrays;
import java.util.Locale;

/**
 * What records cost on a device: times the two tracers in turn, and fails if their images differ or
 * the one with records takes too long.
 *
 * <p>usage: Compare [SIDE], the picture's width and height.
 */
public final class Compare {
    private static final double TARGET = 1.1;
    private static final int WARM_UP_ROUNDS = 5;
    private static final int ROUNDS = 21;

    private Compare() {
    }

    public static void main(String[] args) {
        int side = args.length > 0 ? Integer.parseInt(args[0]) : 512;
        Tracer loose = new LooseTracer(side);
        Tracer records = new RecordTracer(side);
        // The pictures stay on the device, so that only the generated code is timed.
        loose.setExplicit(true);
        records.setExplicit(true);
        double[] looseTimes = new double[WARM_UP_ROUNDS + ROUNDS];
        double[] recordTimes = new double[WARM_UP_ROUNDS + ROUNDS];
        for (int round = 0; round < looseTimes.length; round++) {
            looseTimes[round] = millis(loose);
            recordTimes[round] = millis(records);
        }
        loose.get(loose.image);
        records.get(records.image);
        if (!Arrays.equals(loose.image, records.image)
                || loose.image[0] != loose.trace(-0.5f, -0.5f)) {
            throw new AssertionError("the pictures differ from each other or from the JVM's");
        }
        double ratio = median(recordTimes) / median(looseTimes);
        System.out.printf(Locale.ROOT,
                "%s: loose floats %.2f ms, records %.2f ms, ratio %.2f (target %.1f)%n",
                records.getTargetDevice().getShortDescription(), median(looseTimes),
                median(recordTimes), ratio, TARGET);
        System.exit(ratio <= TARGET ? 0 : 1);
    }

    private static double millis(Tracer tracer) {
        long start = System.nanoTime();
        tracer.execute(tracer.image.length);
        double millis = (System.nanoTime() - start) / 1e6;
        if (!tracer.isRunningCL()) {
            throw new AssertionError(tracer.getClass().getName() + " fell back to Java");
        }
        return millis;
    }

    private static double median(double[] times) {
        return Arrays.stream(times).skip(WARM_UP_ROUNDS).sorted().toArray()[ROUNDS / 2];
    }
}
