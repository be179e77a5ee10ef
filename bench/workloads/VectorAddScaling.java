// bench/run scaling (gpu | cpu)
// How the time and the host memory of the largest workload grow with its size
// JVM options: -Xms2g -Xmx2g -XX:+AlwaysPreTouch
package workloads;

import static common.Harness.checkUsage;
import static common.Harness.printLine;
import static common.Harness.timer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Times the largest workload from a tenth of its size up, and tells how far the process's peak
 * memory has risen since a tiny kernel ran. That leaves out the driver's own, and the Java heap if
 * all of it was touched at the start.
 */
public final class VectorAddScaling {
    public static void main(String[] args) throws IOException {
        checkUsage(args.length == 1 && args[0].matches("gpu|cpu"));
        System.getProperties().putIfAbsent("bc2cl.device", args[0]);
        int whole = args[0].equals("gpu") ? 1 << 26 : 1 << 23;
        Add.vectorAdd(256).call().run();
        long before = kilobytes("VmRSS");
        System.out.println("  elements         ms  ns each  MB more");
        for (int tenths : new int[] {1, 2, 5, 10}) {
            int n = (int) ((long) whole * tenths / 10);
            Job job = Add.vectorAdd(n);
            double millis = WorkloadTime.measure(timer(job.call()), job.check())[0];
            job.kernel().dispose();
            printLine("%10d %10.3f %8.3f %8.0f", n, millis, millis * 1e6 / n,
                    (kilobytes("VmHWM") - before) * 1024 / 1e6);
        }
    }

    private static long kilobytes(String name) throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith(name))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .findFirst()
                .orElseThrow();
    }
}
