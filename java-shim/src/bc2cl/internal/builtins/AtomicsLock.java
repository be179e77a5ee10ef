package bc2cl.internal.builtins;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/**
 * One call's exclusive lock on some atomic objects and arrays. A device's atomics are indivisible
 * only among its own work-items, so calls that share any run one after another, in the order in
 * which they came. {@link Atomics} also waits while a call has locked its array.
 *
 * <p>A call that runs in Java waits for earlier calls on devices. Nothing waits for a call in Java,
 * since its code may block on anything.
 */
public final class AtomicsLock {
    /** The locks that are held or awaited, oldest first. Changed under its own monitor. */
    private static final List<AtomicsLock> QUEUE = new CopyOnWriteArrayList<>();
    private static final long STOP_POLL_MILLIS = 5;

    private final List<List<Object>> groups = new ArrayList<>();
    /** Those of the groups whose update by Java code would be lost during a call on a device. */
    private final List<List<Object>> reliedOn = new ArrayList<>();
    /** The number of threads in {@link Atomics} that wait for this lock's release. */
    private final AtomicInteger waiters = new AtomicInteger();
    private final boolean isInJava;
    private boolean hasArrays;
    private boolean overlapsJavaCall;
    /** The objects of all groups. Made when needed, since most locks never exist beside another. */
    private volatile Set<Object> members;
    private volatile boolean isHeld;

    private AtomicsLock(boolean isInJava) {
        this.isInJava = isInJava;
    }

    public static AtomicsLock onDevice() {
        return new AtomicsLock(false);
    }

    public static AtomicsLock inJava() {
        return new AtomicsLock(true);
    }

    /** Adds the first {@code count} objects, all of one class. Call before {@link #acquire}. */
    public void add(Object[] objects, int count, boolean isReliedOn) {
        if (count > 0) {
            List<Object> group = Arrays.asList(objects).subList(0, count);
            groups.add(group);
            if (isReliedOn) {
                reliedOn.add(group);
            }
            hasArrays |= !isInJava && objects[0].getClass().isArray();
        }
    }

    /**
     * Waits for the earlier locks that overlap this one, unless it is held already. Returns false
     * if it was told to stop instead. In any case {@link #release} must follow.
     */
    public boolean acquire(BooleanSupplier isStopped) {
        if (isHeld) {
            return true;
        }
        AtomicsLock[] earlier;
        synchronized (QUEUE) {
            earlier = QUEUE.toArray(new AtomicsLock[0]);
            QUEUE.add(this);
        }
        for (AtomicsLock other : earlier) {
            if (!other.isInJava && overlaps(other) && !await(other, isStopped)) {
                return false;
            }
        }
        for (AtomicsLock other : earlier) {
            overlapsJavaCall |= !isInJava && other.isInJava && other.hasAnyOf(reliedOn)
                    && QUEUE.contains(other);
        }
        isHeld = true;
        if (hasArrays) {
            Atomics.notifyMonitors(); // so that updates under way have ended
        }
        return true;
    }

    /** After {@link #acquire}: whether a call in Java may be using what is relied on. */
    public boolean overlapsJavaCall() {
        return overlapsJavaCall;
    }

    /** Does nothing if the lock was never asked for, or has been released. */
    public void release() {
        if (isHeld && hasArrays) {
            isHeld = false;
            Atomics.notifyMonitors();
            while (waiters.get() > 0) { // their updates come before the next lock is granted
                Thread.yield();
            }
        }
        isHeld = false;
        synchronized (QUEUE) {
            if (QUEUE.remove(this)) {
                QUEUE.notifyAll();
            }
        }
    }

    /** Waits on the monitor, which the caller holds, while a call has locked the array. */
    static void awaitArray(Object array, Object monitor) {
        if (QUEUE.isEmpty()) {
            return;
        }
        for (AtomicsLock other : QUEUE) {
            if (other.isHeld && other.hasArrays && other.members().contains(array)) {
                other.waiters.incrementAndGet();
                waitWhile(() -> other.isHeld, monitor, 0);
                other.waiters.decrementAndGet();
                return;
            }
        }
    }

    private static boolean await(AtomicsLock other, BooleanSupplier isStopped) {
        synchronized (QUEUE) {
            waitWhile(() -> QUEUE.contains(other) && !isStopped.getAsBoolean(), QUEUE,
                    STOP_POLL_MILLIS);
            return !QUEUE.contains(other);
        }
    }

    /** An interrupt is kept for later, as by any other atomic update or call. */
    private static void waitWhile(BooleanSupplier condition, Object monitor, long pollMillis) {
        boolean interrupted = false;
        while (condition.getAsBoolean()) {
            try {
                monitor.wait(pollMillis);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean overlaps(AtomicsLock other) {
        return size() < other.size() ? hasAnyOf(other.groups) : other.hasAnyOf(groups);
    }

    private boolean hasAnyOf(List<List<Object>> others) {
        return others.stream().anyMatch(group -> group.stream().anyMatch(members()::contains));
    }

    private long size() {
        return groups.stream().mapToLong(List::size).sum();
    }

    private Set<Object> members() {
        Set<Object> known = members;
        if (known == null) {
            known = Collections.newSetFromMap(new IdentityHashMap<>());
            groups.forEach(known::addAll);
            members = known;
        }
        return known;
    }
}
