package stress;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** Makes work for the collector, and reports on it. */
final class Heap {
    private final Random random = new Random(1);
    /** Survivors of all ages, whose deaths leave holes to compact. */
    private final Object[] survivors = new Object[512];

    /** Allocates about 100 KB on average, and now and then an array of several megabytes. */
    void litter() {
        int size = random.nextInt(random.nextInt(64) == 0 ? 4 << 20 : 128 << 10);
        survivors[random.nextInt(survivors.length)] = new byte[size];
    }

    static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    }

    static String collectors() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .map(GarbageCollectorMXBean::getName).collect(Collectors.joining(", "));
    }

    static void pause(int milliseconds) {
        LockSupport.parkNanos(milliseconds * 1_000_000L);
    }
}
