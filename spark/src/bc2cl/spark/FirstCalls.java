package bc2cl.spark;

import java.util.concurrent.Callable;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Has the calls of a function take turns until its kernels are ready. An executor starts its tasks
 * together, and each thread that finds no translation of a kernel would make and build its own.
 */
final class FirstCalls {
    /**
     * The code of a class of Spark's loader is read from the JVM, which then links that class's
     * lambdas anew. So the second call has another lambda to translate, though not to compile.
     */
    private static final int ALONE = 2;

    /** Each task deserialises a function of its own, but they share a class. */
    private static final ClassValue<FirstCalls> OF_CLASS = new ClassValue<FirstCalls>() {
        @Override
        protected FirstCalls computeValue(Class<?> type) {
            return new FirstCalls();
        }
    };

    private final Lock turn = new ReentrantLock();
    /** Changed only in a turn. */
    private volatile int succeeded;

    private FirstCalls() {
    }

    static FirstCalls of(Class<?> functionClass) {
        return OF_CLASS.get(functionClass);
    }

    <V> V call(Callable<V> work) throws Exception {
        if (succeeded < ALONE) {
            turn.lockInterruptibly(); // Spark interrupts a task to kill it
            try {
                if (succeeded < ALONE) {
                    V result = work.call();
                    succeeded++;
                    return result;
                }
            } finally {
                turn.unlock();
            }
        }
        return work.call();
    }
}
