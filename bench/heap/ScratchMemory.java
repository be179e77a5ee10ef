// bench/run heap [COUNT]
// The memory that a growing list in each work-item takes, at ten and a hundred times the range
// The smallest range has COUNT work-items, by default 30,000.
// JVM options: -Xms512m -Xmx512m -XX:+AlwaysPreTouch -XX:TieredStopAtLevel=1 -Dbc2cl.tune=false
package heap;

import static common.Harness.check;
import static common.Harness.printLine;
import static common.Harness.timer;

import bc2cl.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/**
 * A CPU device's buffers are in this process, so they show in its peak of resident memory. The
 * JVM's own heap is resident from the start. Each range runs once before it is measured, so that
 * the driver's compiler does not count towards the call.
 */
public final class ScratchMemory {
    private static final int LONGEST = 60;

    private ScratchMemory() {
    }

    public static void main(String[] arguments) throws IOException {
        int smallest = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 30_000;
        printLine("%12s %10s %18s %14s", "work-items", "time, ms", "peak resident, MB",
                "of that, call");
        for (int count : new int[] {smallest, 10 * smallest, 100 * smallest}) {
            long expected = IntStream.range(0, count).mapToLong(ScratchMemory::middleStep).sum();
            Runnable call = () -> check(sumOnDevice(count) == expected, "the sum");
            call.run();
            Files.writeString(Path.of("/proc/self/clear_refs"), "5"); // resets the peak
            double before = megabytes("VmRSS:");
            double time = timer(call).getAsDouble();
            double peak = megabytes("VmHWM:");
            printLine("%,12d %10.0f %18.1f %14.1f", count, time, peak, peak - before);
        }
    }

    private static long sumOnDevice(int count) {
        LongAdder sum = new LongAdder();
        Parallel.forEach(count, i -> sum.add(middleStep(i)));
        return sum.sum();
    }

    /** Only the data tells how long this start of a Collatz sequence is. */
    private static long middleStep(int start) {
        List<Long> steps = new ArrayList<>();
        for (long at = start + 2; at != 1 && steps.size() < LONGEST;) {
            steps.add(at);
            at = at % 2 == 0 ? at / 2 : 3 * at + 1;
        }
        return steps.get(steps.size() / 2);
    }

    private static double megabytes(String label) throws IOException {
        String line = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(each -> each.startsWith(label)).findAny().orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) / 1024.0;
    }
}
