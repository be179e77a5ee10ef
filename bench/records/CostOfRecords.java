// bench/run records [SIDE]
// A ray tracer written with records beside the same one with loose floats
// SIDE is the picture's width and height, by default 512.
package records;

import static common.Harness.check;
import static common.Harness.medians;
import static common.Harness.printLine;
import static common.Harness.timer;

import java.util.Arrays;
import java.util.function.DoubleSupplier;

/** Times the two tracers in turn. Fails if their images differ or records take too long. */
public final class CostOfRecords {
    private static final double TARGET = 1.1;
    private static final int WARM_UP_ROUNDS = 5;
    private static final int ROUNDS = 21;

    public static void main(String[] args) {
        int side = args.length > 0 ? Integer.parseInt(args[0]) : 512;
        Tracer loose = new LooseTracer(side);
        Tracer records = new RecordTracer(side);
        // The pictures stay on the device, so that only the generated code is timed.
        loose.setExplicit(true);
        records.setExplicit(true);
        DoubleSupplier[] timers = {timerOnDevice(loose), timerOnDevice(records)};
        medians(WARM_UP_ROUNDS, timers);
        double[] millis = medians(ROUNDS, timers);
        loose.get(loose.image);
        records.get(records.image);
        check(Arrays.equals(loose.image, records.image)
                && loose.image[0] == loose.trace(-0.5f, -0.5f), "the pictures");
        double ratio = millis[1] / millis[0];
        printLine("%s: loose floats %.2f ms, records %.2f ms, ratio %.2f (target %.1f)",
                records.getTargetDevice().getShortDescription(), millis[0], millis[1], ratio,
                TARGET);
        System.exit(ratio <= TARGET ? 0 : 1);
    }

    private static DoubleSupplier timerOnDevice(Tracer tracer) {
        DoubleSupplier call = timer(() -> tracer.execute(tracer.image.length));
        return () -> {
            double millis = call.getAsDouble();
            if (!tracer.isRunningCL()) {
                throw new AssertionError(tracer.getClass().getName() + " fell back to Java");
            }
            return millis;
        };
    }
}
