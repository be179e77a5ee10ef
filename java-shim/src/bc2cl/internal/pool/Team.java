package bc2cl.internal.pool;

import bc2cl.internal.support.CallFailedException;
import bc2cl.internal.support.Daemons;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/**
 * A thread for each member of a group. Together they run a share of one pass's groups. Successive
 * groups use a ring of barriers, so a member can start the next group without waiting.
 */
final class Team {
    private static final int BARRIERS = 8;

    private final PoolRun run;
    private final int pass;
    private final long firstGroup;
    private final long endGroup;
    private final GroupBarrier[] barriers;

    private Team(PoolRun run, int pass, long firstGroup, long endGroup) {
        this.run = run;
        this.pass = pass;
        this.firstGroup = firstGroup;
        this.endGroup = endGroup;
        int wanted = run.body.needsOneGroupAtATime() ? 1 : BARRIERS;
        barriers = new GroupBarrier[(int) Math.min(wanted, endGroup - firstGroup)];
        for (int i = 0; i < barriers.length; i++) {
            barriers[i] = new GroupBarrier(run, firstGroup + i);
        }
    }

    /** Runs a pass with a thread for each member of each team, and waits for all of them. */
    static void runAll(PoolRun run, int teamCount, int pass) {
        int size = (int) run.range.groupSize();
        int threads = teamCount * size;
        long groups = run.groupCount();
        List<Team> teams = new ArrayList<>();
        long first = 0;
        for (int left = teamCount; left > 0; left--) {
            long end = first + (groups - first) / left;
            teams.add(new Team(run, pass, first, end));
            first = end;
        }
        CountDownLatch finished = new CountDownLatch(threads);
        int started = 0;
        Runnable release = PoolThreads.reserve(threads);
        try {
            for (; started < threads; started++) {
                Team team = teams.get(started / size);
                int thread = started;
                PoolThreads.startReserved(() -> team.work(thread, thread % size, finished));
            }
        } catch (OutOfMemoryError e) {
            run.fail(new CallFailedException(run.body.name() + " needs " + threads
                    + " threads for its barriers: use a smaller local size", e));
            teams.forEach(team -> team.breakBarriers(e));
        } finally {
            for (; started < threads; started++) {
                finished.countDown();
            }
            if (InitialiserDeadlock.await(finished, run.threads)) {
                release.run();
            } else {
                failForDeadlock(run, teams);
                Daemons.WAITERS.execute(() -> {
                    Daemons.await(finished);
                    release.run();
                });
            }
        }
    }

    /** Fails the run without waiting for members that are blocked on the caller's initialiser. */
    private static void failForDeadlock(PoolRun run, List<Team> teams) {
        RuntimeException failure = run.fail(new IllegalStateException(run.body.name()
                + " has barriers, so in Java it needs threads, but these wait for a class whose"
                + " static initialiser made this call: call it after the initialiser, or move what"
                + " the kernel uses to another class"));
        teams.forEach(team -> team.breakBarriers(failure));
    }

    private void work(int thread, int member, CountDownLatch finished) {
        WorkItem item = null;
        try {
            run.threads.add(Thread.currentThread());
            item = new WorkItem(run, pass);
            WorkItem.makeCurrent(item);
            PoolBody.Worker worker = run.body.newWorker(thread, item);
            for (long group = firstGroup; group < endGroup && !run.hasFailed(); group++) {
                GroupBarrier barrier = barriers[(int) ((group - firstGroup) % barriers.length)];
                item.enterGroup(worker, barrier.enter(group), barrier);
                run.runMember(worker, item, group, member);
                barrier.leave(group + barriers.length);
            }
            worker.finish();
        } catch (Throwable e) {
            run.fail(item != null ? item : new WorkItem(run, pass), e);
        } finally {
            if (run.hasFailed()) {
                breakBarriers(null);
            }
            WorkItem.makeCurrent(null);
            run.threads.remove(Thread.currentThread());
            finished.countDown();
        }
    }

    private void breakBarriers(Throwable cause) {
        for (GroupBarrier barrier : barriers) {
            barrier.breakFor(cause);
        }
    }
}
