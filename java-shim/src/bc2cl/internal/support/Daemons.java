package bc2cl.internal.support;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Threads that keep neither the JVM nor any program's class loader alive. */
public final class Daemons {
    /** How long an idle thread waits for more work before it ends. */
    public static final int IDLE_SECONDS = 10;

    /** Starts each task at once on its own thread. For tasks that mostly wait for a device. */
    public static final Executor WAITERS = new ThreadPoolExecutor(0, Integer.MAX_VALUE,
            IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(),
        task -> make(() -> new Thread(task, "bc2cl-waiter")));

    private Daemons() {
    }

    /** Privileged, or up to JDK 23 the thread would pin the loader of each class on the stack. */
    @SuppressWarnings("removal")
    public static Thread make(Supplier<Thread> constructor) {
        Thread thread = AccessController.doPrivileged((PrivilegedAction<Thread>) constructor::get);
        thread.setDaemon(true);
        thread.setContextClassLoader(Daemons.class.getClassLoader());
        return thread;
    }

    /** An interrupt is kept for later, since work must not outlive the call that it is for. */
    public static void await(CountDownLatch latch) {
        boolean interrupted = false;
        while (latch.getCount() > 0) {
            try {
                latch.await();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
