// bench/run workloads (gpu | cpu) [OTHER_CLASS_PATH]
// Programs as Aparapi's users write them, beside another com.aparapi if one is given
// ONLY="a b" picks workloads. ALSO="stream twin busy" adds a parallel IntStream, hand-written
// OpenCL, and the kernel while another thread allocates. The exit status is 1 if a workload fails,
// or its speed-up over the other is below the one in targets.tsv.
// JVM options: -Xmx8g
package workloads;

import static common.Data.resource;
import static common.Harness.checkUsage;
import static common.Harness.printLine;
import static common.Processes.JAR;

import common.Processes;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times each workload in a JVM of its own, and prints a row for it. */
public final class WorkloadTable {
    private static final String ROW = "%-15s %10s %9s %10s %9s %7s %10s %9s %9s %s";

    private static boolean hasFailed;

    public static void main(String[] arguments) throws IOException {
        checkUsage(arguments.length > 0 && arguments.length < 3 && arguments[0].matches("gpu|cpu"));
        String device = arguments[0];
        String other = arguments.length > 1 ? arguments[1] : "";
        Map<String, String> targets = new LinkedHashMap<>();
        resource("targets.tsv").lines().skip(1).map(line -> line.split("\t"))
                .forEach(row -> targets.put(row[0], row[device.equals("gpu") ? 1 : 2]));
        String only = System.getenv().getOrDefault("ONLY", "").strip();

        printLine(ROW, "workload", "ms", "first ms", "other ms", "speed-up", "target", "stream ms",
                "twin ms", "busy ms", "");
        for (String name : only.isEmpty() ? targets.keySet() : List.of(only.split("\\s+"))) {
            String[] ours = times(JAR, device, name, "kernel");
            String theirs = other.isEmpty() ? "" : times(other, device, name, "kernel")[0];
            boolean isCompared = ours[0].matches("[0-9.]+") && theirs.matches("[0-9.]+");
            double speedUp = isCompared ? Double.valueOf(theirs) / Double.valueOf(ours[0]) : 0;
            boolean isShort = isCompared && speedUp < Double.valueOf(targets.get(name));
            printLine(ROW, name, ours[0], ours[1], theirs,
                    isCompared ? String.format(Locale.ROOT, "%.2f", speedUp) : "",
                    isCompared ? targets.get(name) : "", also(device, name, "stream"),
                    also(device, name, "twin"), also(device, name, "busy"), isShort ? "short" : "");
            hasFailed |= isShort;
        }
        System.exit(hasFailed ? 1 : 0);
    }

    private static String also(String device, String name, String way) {
        boolean isWanted = System.getenv().getOrDefault("ALSO", "").contains(way);
        return isWanted ? times(JAR, device, name, way)[0] : "";
    }

    /** The cells for the median time and the first call's. */
    private static String[] times(String library, String device, String name, String way) {
        ProcessBuilder jvm = Processes.java(library, WorkloadTime.class, device, name, way);
        if (way.equals("busy")) {
            jvm.command().add(1, "-Xmn16m"); // so that collections come more often than calls
        }
        jvm.command().addAll(0, List.of("timeout", "300"));
        try {
            return Processes.output(jvm.redirectErrorStream(true)).lines()
                    .filter(line -> line.startsWith("result "))
                    .map(line -> line.substring("result ".length()).split(" "))
                    .findFirst().orElse(new String[] {"", ""});
        } catch (IOException e) {
            System.err.println(e.getMessage());
            hasFailed = true;
            return new String[] {"FAILED", "FAILED"};
        }
    }
}
