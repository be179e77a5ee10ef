package rivals;

import static common.Harness.printLine;

import java.util.Arrays;
import java.util.Locale;

/** Times workloads in one way. The arguments are the name of a {@link Way}, and then theirs. */
final class RivalTime {
    private RivalTime() {
    }

    public static void main(String[] arguments) {
        Way way = Way.valueOf(arguments[0]);
        String label = way.name().toLowerCase(Locale.ROOT);
        if (way.isOnDevice() && System.getProperty("bc2cl.device") == null) {
            System.setProperty("bc2cl.device", label);
        }
        System.setProperty("bc2cl.strict", "true");
        for (Workload workload : Workload.ALL) {
            if (Arrays.asList(arguments).contains(workload.name())) {
                try {
                    double millis = workload.timer().applyAsDouble(way);
                    printLine("result %s %.6f %s", workload.name(), millis, label);
                } catch (RuntimeException | AssertionError e) {
                    System.err.println(workload.name() + " failed on the " + label + ": " + e);
                }
            }
        }
    }
}
