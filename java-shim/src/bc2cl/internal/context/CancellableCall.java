package bc2cl.internal.context;

import bc2cl.internal.pool.PoolRun;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * One execution in a task, as a cancel sees it. A kernel that runs in Java may want a lock that the
 * cancelling thread holds, so that thread watches the kernel's threads while it waits for them.
 */
public final class CancellableCall {
    private static final int POLL_MILLISECONDS = 10;

    private final Thread caller = Thread.currentThread();
    private final Runnable stopper;
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile boolean isInJava;
    private volatile PoolRun pool;

    /** To be made by the thread that executes the kernel. */
    public CancellableCall(Runnable stopper) {
        this.stopper = stopper;
    }

    /** The launch is null for a kernel's alternative algorithm. */
    public void moveToJava(PoolRun launch) {
        pool = launch;
        isInJava = true;
    }

    void stop() {
        stopper.run();
    }

    void end() {
        ended.countDown();
    }

    /**
     * Waits until all have ended, and returns true; or until none of those that are left can go on
     * before this thread does. An interrupt is kept for later.
     */
    static boolean awaitAll(List<CancellableCall> kernels) {
        boolean interrupted = false;
        try (StallDetector detector = new StallDetector()) {
            while (!kernels.isEmpty()) {
                try {
                    kernels.get(0).ended.await(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
                kernels.removeIf(kernel -> kernel.ended.getCount() == 0);
                if (!kernels.isEmpty() && areStalled(kernels, detector)) {
                    return false;
                }
            }
            return true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static boolean areStalled(List<CancellableCall> kernels, StallDetector detector) {
        Set<Thread> inJava = new HashSet<>();
        Set<Thread> withDevices = new HashSet<>();
        for (CancellableCall kernel : kernels) {
            (kernel.isInJava ? inJava : withDevices).add(kernel.caller);
            PoolRun launch = kernel.pool;
            if (launch != null) {
                inJava.addAll(launch.threads());
            }
        }
        return detector.isStalled(inJava, withDevices);
    }
}
