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
 * Tells a waiting thread, which polls it, when the threads that it waits for are blocked by it.
 *
 * <p>The JVM knows who owns a monitor or an exclusive lock, so a deadlock on those is certain. It
 * knows no owner of a read lock, a semaphore or a latch. Threads that wait for those, with no
 * time-out, count as stalled once none of them has woken for a second.
 */
@SuppressWarnings("deprecation") // Thread.threadId came with Java 19
final class StallDetector implements AutoCloseable {
    private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(1);
    /** The ids of the threads with a detector. They wake only to ask it, which is no progress. */
    private static final Set<Long> DETECTING = ConcurrentHashMap.newKeySet();

    /** What a thread waits for, at the end of the chain of locks and their owners. */
    private enum Wait { NONE, FOR_US, FOR_UNKNOWN }

    private final long self = Thread.currentThread().getId();
    /** For each thread, how often it had blocked or waited by the last poll. */
    private Map<Thread, Long> lastCounts;
    private long unchangedSince;

    StallDetector() {
        DETECTING.add(self);
    }

    /** A thread of the second set that has no known owner to wait for is waiting for a device. */
    boolean isStalled(Set<Thread> inJava, Set<Thread> withDevices) {
        Map<Thread, Long> earlier = lastCounts;
        lastCounts = null;
        Set<Thread> all = new HashSet<>(inJava);
        all.addAll(withDevices);
        Map<Thread, Long> counts = new HashMap<>();
        boolean isDeadlocked = false;
        for (Thread thread : all) {
            Wait wait = waitOf(thread);
            if (wait == Wait.NONE || wait == Wait.FOR_UNKNOWN && !inJava.contains(thread)) {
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
        return isDeadlocked || System.nanoTime() - unchangedSince > STALL_NANOS;
    }

    private Wait waitOf(Thread thread) {
        if (thread.getState() == Thread.State.RUNNABLE && !DETECTING.contains(thread.getId())) {
            return Wait.NONE; // the usual case, which need not load the JVM's management classes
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
                return waits ? Wait.FOR_UNKNOWN : Wait.NONE;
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
