package workloads;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Times the largest workload from a tenth of its size up, and tells how far the process's peak
 * memory has risen since a tiny kernel ran. That leaves out the driver's own, and the Java heap if
 * all of it was touched at the start.
 *
 * <p>usage: Scaling (gpu | cpu)
 */
public final class Scaling {
    private Scaling() {
    }

    public static void main(String[] args) throws IOException {
        int whole = args[0].equals("gpu") ? 1 << 26 : 1 << 23;
        Add.vectorAdd(256).call().run();
        long before = kilobytes("VmRSS");
        System.out.println("  elements         ms  ns each  MB more");
        for (int tenths : new int[] {1, 2, 5, 10}) {
            int n = (int) ((long) whole * tenths / 10);
            Job job = Add.vectorAdd(n);
            double millis = Measure.measure(() -> Measure.millis(job.call()), job.check())[0];
            job.kernel().dispose();
            System.out.printf(Locale.ROOT, "%10d %10.3f %8.3f %8.0f%n", n, millis, millis * 1e6 / n,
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
