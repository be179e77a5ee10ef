package bc2cl.spark;

import java.util.concurrent.Callable;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Has the calls of a function take turns until one has succeeded. An executor starts its tasks
 * together, and each thread that finds no translation of a kernel would make and build its own.
 */
final class FirstCalls {
    /** Each task deserialises a function of its own, but they share a class. */
    private static final ClassValue<FirstCalls> OF_CLASS = new ClassValue<FirstCalls>() {
        @Override
        protected FirstCalls computeValue(Class<?> type) {
            return new FirstCalls();
        }
    };

    private final Lock turn = new ReentrantLock();
    private volatile boolean hasSucceeded;

    private FirstCalls() {
    }

    static FirstCalls of(Class<?> functionClass) {
        return OF_CLASS.get(functionClass);
    }

    <V> V call(Callable<V> work) throws Exception {
        if (!hasSucceeded) {
            turn.lockInterruptibly(); // Spark interrupts a task to kill it
            try {
                if (!hasSucceeded) {
                    V result = work.call();
                    hasSucceeded = true;
                    return result;
                }
            } finally {
                turn.unlock();
            }
        }
        return work.call();
    }
}
