package bc2cl.internal.pool;

import bc2cl.internal.support.Daemons;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * The threads that join a caller in its pass, one for each further core.
 *
 * <p>Waking a thread takes longer than many passes do. So a helper keeps looking for a moment after
 * its work, since a program's next call often follows at once. And the caller wakes only one: each
 * helper that finds work wakes two more.
 */
final class Helpers {
    private static final long LOOKING_NANOS = 50_000;
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(Daemons.IDLE_SECONDS);

    /** The last to fall asleep is first, so that those that are not needed end. Also the lock. */
    private static final Deque<Thread> SLEEPERS = new ArrayDeque<>();
    /** The helpers that are looking for work, or have been woken to. */
    private static final AtomicInteger LOOKING = new AtomicInteger();

    /** Replaced under the lock, never changed. */
    private static volatile List<Offer> offers = new ArrayList<>();
    /** Under the lock. */
    private static int alive;

    /** A task, and how many more helpers it has a use for. */
    static final class Offer {
        private final Runnable task;
        private final AtomicInteger places;

        private Offer(Runnable task, int count) {
            this.task = task;
            places = new AtomicInteger(count);
        }

        /** Has no further helper start the task, and lets go of its data. */
        void withdraw() {
            places.set(0);
            synchronized (SLEEPERS) {
                List<Offer> rest = new ArrayList<>(offers);
                rest.remove(this);
                offers = rest;
            }
        }
    }

    private Helpers() {
    }

    /** Has up to {@code count} helpers call a task, if and when they are free. */
    static Offer offer(Runnable task, int count) {
        Offer offer = new Offer(task, count);
        synchronized (SLEEPERS) {
            List<Offer> more = new ArrayList<>(offers);
            more.add(offer);
            offers = more;
        }
        wakeOneFor(offer);
        return offer;
    }

    private static void wakeOneFor(Offer offer) {
        if (offer.places.get() <= LOOKING.get()) {
            return;
        }
        Thread sleeper;
        synchronized (SLEEPERS) {
            sleeper = SLEEPERS.pollFirst();
            if (sleeper == null && alive >= PoolRun.CORES - 1) {
                return;
            }
            alive += sleeper == null ? 1 : 0;
            LOOKING.incrementAndGet();
        }
        if (sleeper != null) {
            LockSupport.unpark(sleeper);
        } else if (!PoolThreads.startHelper(Helpers::serve)) {
            LOOKING.decrementAndGet();
            leave();
        }
    }

    private static void leave() {
        synchronized (SLEEPERS) {
            alive--;
        }
    }

    private static void serve() {
        try {
            while (workOnce() || sleep()) {
                Thread.interrupted(); // a work-item's would keep this thread from sleeping
            }
        } finally {
            leave();
        }
    }

    /**
     * Returns false if there has been no work for a moment. It does not yield meanwhile, which on a
     * busy machine would give a whole time slice away while callers count on this thread.
     */
    private static boolean workOnce() {
        long startedAt = System.nanoTime();
        do {
            for (Offer offer : offers) {
                if (offer.places.get() > 0 && offer.places.getAndDecrement() > 0) {
                    LOOKING.decrementAndGet();
                    wakeOneFor(offer);
                    wakeOneFor(offer);
                    offer.task.run();
                    LOOKING.incrementAndGet();
                    return true;
                }
            }
        } while (System.nanoTime() - startedAt < LOOKING_NANOS);
        return false;
    }

    /** Returns false if this thread is to end. */
    private static boolean sleep() {
        Thread self = Thread.currentThread();
        synchronized (SLEEPERS) {
            for (Offer offer : offers) {
                if (offer.places.get() > 0) {
                    return true; // its caller has counted on this thread
                }
            }
            LOOKING.decrementAndGet();
            SLEEPERS.addFirst(self);
        }
        for (long end = System.nanoTime() + IDLE_NANOS; true; Thread.interrupted()) {
            LockSupport.parkNanos(end - System.nanoTime());
            synchronized (SLEEPERS) {
                if (!SLEEPERS.contains(self)) {
                    return true;
                } else if (System.nanoTime() - end >= 0) {
                    SLEEPERS.remove(self);
                    return false;
                }
            }
        }
    }
}
