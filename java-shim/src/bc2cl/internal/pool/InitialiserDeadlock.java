package bc2cl.internal.pool;

import bc2cl.internal.classes.Initialisers;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Collection;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Notices when the members of a team wait for a class that their caller is initialising. The JVM
 * has no state for that: such a thread is runnable, in Java code, and yet takes no processor time.
 */
final class InitialiserDeadlock {
    private static final int IDLE_SECONDS = 3;

    private final Collection<Thread> members;
    private long lastTime = -1;
    private int idleSeconds;

    private InitialiserDeadlock(Collection<Thread> members) {
        this.members = members;
    }

    /** Waits for the latch, and keeps an interrupt for later. False if it would wait for ever. */
    static boolean await(CountDownLatch finished, Collection<Thread> members) {
        InitialiserDeadlock detector = new InitialiserDeadlock(members);
        boolean interrupted = false;
        while (finished.getCount() > 0 && detector.idleSeconds < IDLE_SECONDS) {
            try {
                if (!finished.await(1, TimeUnit.SECONDS) && Initialisers.mayBeRunning()) {
                    detector.sample();
                }
            } catch (InterruptedException e) {
                interrupted = true;
            } catch (LinkageError | UnsupportedOperationException noManagementModule) {
                detector.idleSeconds = 0;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return finished.getCount() == 0;
    }

    @SuppressWarnings("deprecation") // Thread.getId, whose successor is not in Java 8
    private void sample() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long time = 0;
        boolean hasRunnable = false;
        for (Thread member : members) {
            ThreadInfo info = threads.getThreadInfo(member.getId());
            time += threads.getThreadCpuTime(member.getId());
            hasRunnable |= info != null && info.getThreadState() == Thread.State.RUNNABLE
                    && !info.isInNative() && !info.isSuspended();
        }
        idleSeconds = hasRunnable && time > 0 && time == lastTime ? idleSeconds + 1 : 0;
        lastTime = time;
    }
}
