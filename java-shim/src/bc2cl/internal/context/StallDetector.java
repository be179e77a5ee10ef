package bc2cl.internal.context;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Tells a waiting thread, which asks again and again, when the threads that it waits for cannot go
 * on without it.
 *
 * <p>The JVM knows who owns a monitor or an exclusive lock, so a deadlock on those is certain. It
 * knows no owner of a read lock, a semaphore or a latch. Threads that wait for those, with no
 * time-out, count as stalled once none of them has woken for a second.
 */
@SuppressWarnings("deprecation") // Thread.threadId came with Java 19
final class StallDetector implements AutoCloseable {
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(1);
    /** The ids of the threads with a detector. They wake only to ask it, which is no progress. */
    private static final Set<Long> DETECTING = ConcurrentHashMap.newKeySet();

    /** What a thread is doing, or else the last owner in the chain of locks that it waits for. */
    private enum Wait { GOES_ON, FOR_US, FOR_UNKNOWN }

    private final long self = Thread.currentThread().getId();
    /** For each thread, how often it had waited at the last look. */
    private Map<Thread, Long> lastCounts;
    private long unchangedSince;

    StallDetector() {
        DETECTING.add(self);
    }

    /** For a thread of the second set, an unknown party is a device, which goes on by itself. */
    boolean isStalled(Set<Thread> inJava, Set<Thread> withDevices) {
        Map<Thread, Long> earlier = lastCounts;
        lastCounts = null;
        Set<Thread> all = new HashSet<>(inJava);
        all.addAll(withDevices);
        Map<Thread, Long> counts = new HashMap<>();
        boolean isDeadlocked = false;
        for (Thread thread : all) {
            Wait wait = waitOf(thread);
            if (wait == Wait.GOES_ON || wait == Wait.FOR_UNKNOWN && !inJava.contains(thread)) {
                return false;
            }
            isDeadlocked |= wait == Wait.FOR_US;
            counts.put(thread, countWaits(thread.getId()));
        }
        lastCounts = counts;
        if (!counts.equals(earlier)) {
            unchangedSince = System.nanoTime();
            return false;
        }
        return isDeadlocked || System.nanoTime() - unchangedSince > PATIENCE;
    }

    private Wait waitOf(Thread thread) {
        if (thread.getState() == Thread.State.RUNNABLE && !DETECTING.contains(thread.getId())) {
            return Wait.GOES_ON; // the usual case, which need not load the JVM's management classes
        }
        Set<Long> seen = new HashSet<>();
        long id = thread.getId();
        while (id != self) {
            ThreadInfo info = DETECTING.contains(id) || !seen.add(id) ? null : infoOf(id);
            if (info == null) {
                return Wait.FOR_UNKNOWN;
            }
            id = info.getLockOwnerId();
            if (id < 0) {
                boolean waits = info.getThreadState() == Thread.State.WAITING
                        || info.getThreadState() == Thread.State.BLOCKED;
                return waits ? Wait.FOR_UNKNOWN : Wait.GOES_ON;
            }
        }
        return Wait.FOR_US;
    }

    private static long countWaits(long id) {
        ThreadInfo info = DETECTING.contains(id) ? null : infoOf(id);
        return info != null ? info.getBlockedCount() + info.getWaitedCount() : 0;
    }

    /** Null for a thread that is virtual or has ended. */
    private static ThreadInfo infoOf(long id) {
        return ManagementFactory.getThreadMXBean().getThreadInfo(id);
    }

    @Override
    public void close() {
        DETECTING.remove(self);
    }
}
