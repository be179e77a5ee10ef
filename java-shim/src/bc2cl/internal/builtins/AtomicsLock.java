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
 * One call's sole right to update some atomic objects and arrays. A device's atomics are
 * indivisible only among its own work-items, so calls that share any take turns, in the order in
 * which they came. {@link Atomics} waits for a turn on its array to end, too.
 *
 * <p>A call that runs in Java waits for earlier calls on devices. Nothing waits for it in turn,
 * since it may itself be waiting for anything.
 */
public final class AtomicsLock {
    /** The turns that are running or waiting, oldest first. Changed under its own monitor. */
    private static final List<AtomicsLock> QUEUE = new CopyOnWriteArrayList<>();
    private static final long STOP_POLL_MILLIS = 5;

    private final List<List<Object>> groups = new ArrayList<>();
    /** The threads in {@link Atomics} that wait for this turn to end. */
    private final AtomicInteger waiters = new AtomicInteger();
    private final boolean isInJava;
    private boolean hasArrays;
    private boolean meetsJava;
    /** All of the groups. Made when needed, since most turns never meet another. */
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

    /**
     * Adds the first {@code count} objects, which are of one class. Call before {@link #acquire}.
     */
    public void add(Object[] objects, int count) {
        if (count > 0) {
            groups.add(Arrays.asList(objects).subList(0, count));
            hasArrays |= !isInJava && objects[0].getClass().isArray();
        }
    }

    /**
     * Waits for the earlier turns that share anything with this one, unless it has begun already.
     * Returns false if it was told to stop instead. In any case {@link #release} must follow.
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
            if (!other.isInJava && meets(other) && !await(other, isStopped)) {
                return false;
            }
        }
        for (AtomicsLock other : earlier) {
            meetsJava |= !isInJava && other.isInJava && meets(other) && QUEUE.contains(other);
        }
        isHeld = true;
        if (hasArrays) {
            Atomics.passThroughLocks(); // so that updates under way have ended
        }
        return true;
    }

    /** After {@link #acquire}: whether a call in Java may be using the same atomics. */
    public boolean meetsJava() {
        return meetsJava;
    }

    /** Does nothing if the turn has not begun, or has ended. */
    public void release() {
        if (isHeld && hasArrays) {
            isHeld = false;
            Atomics.passThroughLocks();
            while (waiters.get() > 0) { // they come before the next turn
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

    /** Waits on the lock, which the caller holds, while a call has the array. */
    static void awaitArray(Object array, Object lock) {
        if (QUEUE.isEmpty()) {
            return;
        }
        for (AtomicsLock other : QUEUE) {
            if (other.isHeld && other.hasArrays && other.members().contains(array)) {
                other.waiters.incrementAndGet();
                waitWhile(() -> other.isHeld, lock, 0);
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
    private static void waitWhile(BooleanSupplier condition, Object lock, long pollMillis) {
        boolean interrupted = false;
        while (condition.getAsBoolean()) {
            try {
                lock.wait(pollMillis);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean meets(AtomicsLock other) {
        if (size() < other.size()) {
            return other.meets(this);
        }
        Set<Object> fewer = other.members();
        return groups.stream().anyMatch(group -> group.stream().anyMatch(fewer::contains));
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
