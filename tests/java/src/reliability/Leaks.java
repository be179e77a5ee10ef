package reliability;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import reliability.Layer.Count;
import stress.Tally;

/**
 * Repeats things that a server does for ever, and fails if the process holds more afterwards than
 * it did after the first tenth.
 *
 * <p>Arguments: the number of executions, of instances, and of classes.
 */
final class Leaks {
    private static final Tally RESIDENT = new Tally(64);

    /** The slack allows for what comes in steps: idle buffers, compiled code, malloc's arenas. */
    private record Gauge(String name, LongSupplier reading, long slack) { }

    private static final List<Gauge> GAUGES = List.of(
            new Gauge("handles", () -> Layer.count(Count.HANDLES), 80),
            new Gauge("blocks", () -> Layer.count(Count.BLOCKS), 80),
            new Gauge("threads", () -> status("Threads:"), 2),
            new Gauge("files", () -> new File("/proc/self/fd").list().length, 2),
            new Gauge("heap KB", () -> ManagementFactory.getMemoryMXBean().getHeapMemoryUsage()
                    .getUsed() >> 10, 512),
            new Gauge("resident KB", () -> status("RssAnon:"), 12 << 10));

    private Leaks() {
    }

    public static void main(String[] arguments) {
        Layer.load();
        int executions = Integer.parseInt(arguments[0]);
        int instances = Integer.parseInt(arguments[1]);
        for (boolean shared : new boolean[] {true, false}) {
            Tally.shareMemory(shared);
            System.out.println(shared ? "Shared memory" : "Copies");
            Tally large = new Tally(17 << 10);
            repeat("executions", executions, i -> {
                assertOnDevice((i % 16 == 0 ? large : RESIDENT).advanceUnseen(1));
            });
            large.advance(1);
            repeat("disposed instances", instances, i -> use(i).dispose());
            repeat("dropped instances", instances, Leaks::use);
        }
        dropLargeResidents();
        repeat("dropped classes", Integer.parseInt(arguments[2]), i -> {
            assertOnDevice(Scenario.FIRST_RUN.make().advance(1));
            if (i % 50 == 49) { // a translation lasts until a collection unloads its class
                System.gc();
            }
        });
    }

    /** Each has a large array on the device, but next to nothing on the heap for a collector. */
    private static void dropLargeResidents() {
        int[] table = new int[4 << 20];
        // An earlier peak must not leave the allowance high.
        IntStream.range(0, 34).mapToObj(i -> lodge(table)).toList().forEach(Kernel::dispose);
        long idle = Layer.count(Count.HANDLES);
        for (int i = 0; i < 64; i++) {
            lodge(table);
            long buffers = Layer.count(Count.HANDLES) - idle;
            assertTrue(buffers < 32, "dropped instances hold " + buffers + " buffers of 16 MB");
        }
    }

    private static Kernel lodge(int[] table) {
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                table[getGlobalId()]++;
            }
        };
        kernel.setExplicit(true);
        assertOnDevice(kernel.execute(1));
        return kernel;
    }

    private static Kernel use(int number) {
        Tally kernel = new Tally(64);
        kernel.setExplicit(number % 2 == 0);
        assertOnDevice(kernel.advance(1 + number % 3));
        return kernel;
    }

    private static void repeat(String what, int times, IntConsumer action) {
        IntStream.range(0, times / 10).forEach(action);
        long[] before = read();
        IntStream.range(times / 10, times).forEach(action);
        StringBuilder report = new StringBuilder();
        boolean flat = false;
        for (int tries = 0; tries < 10 && !flat; tries++) { // a busy JVM queues references late
            long[] after = read();
            report.replace(0, report.length(), times + " " + what + ":");
            flat = true;
            for (int i = 0; i < before.length; i++) {
                report.append(String.format(" %s %+d;", GAUGES.get(i).name, after[i] - before[i]));
                flat &= after[i] - before[i] <= GAUGES.get(i).slack;
            }
        }
        System.out.println(report);
        assertTrue(flat, report::toString);
    }

    /** What was dropped is freed by the next execution after a collection has found it. */
    private static long[] read() {
        for (int i = 0; i < 4; i++) {
            System.gc();
            RESIDENT.advance(1);
        }
        System.gc();
        return GAUGES.stream().mapToLong(gauge -> gauge.reading.getAsLong()).toArray();
    }

    private static long status(String key) {
        try {
            return Files.readAllLines(Path.of("/proc/self/status")).stream()
                    .filter(line -> line.startsWith(key))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", ""))).sum();
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
