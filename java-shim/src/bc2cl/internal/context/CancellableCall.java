package bc2cl.internal.context;

import bc2cl.internal.pool.PoolRun;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * A call that an asynchronous task makes, which cancelling the task stops and waits for. In Java
 * the call may need a lock that the cancelling thread holds, so that thread watches for a deadlock.
 */
public final class CancellableCall {
    private static final int POLL_MILLISECONDS = 10;

    private final Thread caller = Thread.currentThread();
    private final Runnable stopper;
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile boolean isInJava;
    private volatile PoolRun pool;

    /** Must be made by the thread that makes the call. */
    public CancellableCall(Runnable stopper) {
        this.stopper = stopper;
    }

    /** The run is null for a kernel's alternative algorithm. */
    public void moveToJava(PoolRun run) {
        pool = run;
        isInJava = true;
    }

    void stop() {
        stopper.run();
    }

    void end() {
        ended.countDown();
    }

    /**
     * Waits until all calls have ended, and returns true; or returns false once those that are left
     * are blocked by this thread. An interrupt is kept for later.
     */
    static boolean awaitAll(List<CancellableCall> calls) {
        boolean interrupted = false;
        try (StallDetector detector = new StallDetector()) {
            while (!calls.isEmpty()) {
                try {
                    calls.get(0).ended.await(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
                calls.removeIf(call -> call.ended.getCount() == 0);
                if (!calls.isEmpty() && areStalled(calls, detector)) {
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

    private static boolean areStalled(List<CancellableCall> calls, StallDetector detector) {
        Set<Thread> inJava = new HashSet<>();
        Set<Thread> withDevices = new HashSet<>();
        for (CancellableCall call : calls) {
            (call.isInJava ? inJava : withDevices).add(call.caller);
            PoolRun run = call.pool;
            if (run != null) {
                inJava.addAll(run.threads());
            }
        }
        return detector.isStalled(inJava, withDevices);
    }
}
