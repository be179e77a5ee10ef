package com.aparapi;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/** The atomic operations of {@link Kernel} that Java 8 lacks. */
final class Atomics {
    /** One element always has the same lock, and its neighbours have others. */
    private static final Object[] LOCKS = new Object[64];

    static {
        Arrays.setAll(LOCKS, i -> new Object());
    }

    private Atomics() {
    }

    static int add(int[] array, int index, int delta) {
        synchronized (LOCKS[index & (LOCKS.length - 1)]) {
            int old = array[index];
            array[index] = old + delta;
            return old;
        }
    }

    static int compareAndExchange(AtomicInteger cell, int expected, int value) {
        int old = cell.get();
        while (old == expected && !cell.compareAndSet(expected, value)) {
            old = cell.get();
        }
        return old;
    }
}
