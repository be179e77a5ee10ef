// bench/run rivals (gpu | cpu) [NAME]...
// Plain loops beside NVIDIA's libraries on a GPU, or beside plain Java on a CPU
// A ratio is our time over the rival's. A GPU needs python3 with PyTorch and CuPy. NAME is a
// workload, or the group "primitives", "applications" or "calls". JAVA_FLAGS=-DwarmUpMillis=N sets
// the warm-up of each. The exit status is 1 if a workload fails.
// JVM options: -Xmx8g
package rivals;

import static common.Data.resource;
import static common.Harness.checkUsage;
import static common.Harness.printLine;

import common.Processes;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Has other processes time the workloads and their rivals, and prints a row for each. */
public final class RivalTable {
    /** A time, and the way of doing the work that took it. */
    private record Time(double millis, String way) {
        Time orFaster(Time other) {
            return other.millis < millis ? other : this;
        }
    }

    private final Map<String, Time> ours = new HashMap<>();
    private final Map<String, Time> rivals = new HashMap<>();
    private boolean hasFailed;

    public static void main(String[] arguments) {
        checkUsage(arguments.length > 0 && arguments[0].matches("gpu|cpu"));
        List<String> names = Arrays.asList(arguments).subList(1, arguments.length);
        checkUsage(names.stream().allMatch(
            name -> Workload.ALL.stream().anyMatch(workload -> workload.answersTo(name))));
        List<Workload> chosen = Workload.ALL.stream()
                .filter(each -> names.isEmpty() || names.stream().anyMatch(each::answersTo))
                .toList();

        RivalTable table = new RivalTable();
        if (arguments[0].equals("gpu")) {
            table.measureOnGpu(chosen);
        } else {
            chosen.forEach(table::measureOnCpu);
        }
        table.print(chosen);
        System.exit(table.hasFailed ? 1 : 0);
    }

    private void measureOnGpu(List<Workload> chosen) {
        measure(jvm(Way.GPU), chosen, ours);
        measure(new ProcessBuilder("python3", "-c", resource("libraries.py")), chosen, rivals);
    }

    /** Plain Java gets a JVM for each workload, so that the JIT inlines the body into the loop. */
    private void measureOnCpu(Workload workload) {
        measure(jvm(Way.CPU), List.of(workload), ours);
        measure(jvm(Way.LOOP), List.of(workload), rivals);
        measure(jvm(Way.STREAM), List.of(workload), rivals);
    }

    private static ProcessBuilder jvm(Way way) {
        return Processes.java(RivalTime.class, way.name());
    }

    /** Keeps the least time that the process gives for each, in lines of "result NAME MS WAY". */
    private void measure(ProcessBuilder process, List<Workload> chosen, Map<String, Time> times) {
        chosen.forEach(workload -> process.command().add(workload.name()));
        try {
            for (String line : Processes.output(process).split("\n")) {
                String[] cells = line.split(" ", 4);
                if (cells[0].equals("result")) {
                    Time time = new Time(Double.parseDouble(cells[2]), cells[3]);
                    times.merge(cells[1], time, Time::orFaster);
                }
            }
        } catch (IOException e) {
            System.err.println(process.command().get(0) + " could not time the workloads");
            hasFailed = true;
        }
    }

    private void print(List<Workload> chosen) {
        printLine("%-14s %10s %10s %7s  %s", "workload", "ms", "rival ms", "ratio", "rival");
        for (String group : chosen.stream().map(Workload::group).distinct().toList()) {
            List<String> names = chosen.stream().filter(each -> each.group().equals(group))
                    .map(Workload::name).toList();
            names.forEach(this::printRow);
            double logarithm = names.stream()
                    .mapToDouble(name -> Math.log(millis(ours, name) / millis(rivals, name)))
                    .sum() / names.size();
            printLine("%-36s %7.2f%n", "geometric mean of " + names.size() + " " + group,
                    Math.exp(logarithm));
        }
    }

    private void printRow(String name) {
        boolean isComplete = ours.containsKey(name) && rivals.containsKey(name);
        printLine("%-14s %10.3f %10.3f %7.2f  %s", name, millis(ours, name), millis(rivals, name),
                millis(ours, name) / millis(rivals, name),
                isComplete ? rivals.get(name).way() : "FAILED");
        hasFailed |= !isComplete;
    }

    private static double millis(Map<String, Time> times, String name) {
        return times.containsKey(name) ? times.get(name).millis() : Double.NaN;
    }
}
