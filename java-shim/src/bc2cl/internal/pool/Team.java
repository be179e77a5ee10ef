package bc2cl.internal.pool;

import bc2cl.internal.bridge.Daemons;
import com.aparapi.Kernel;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/**
 * A thread for each member of a group, going through a share of one pass's groups together. The
 * groups take turns at a ring of rooms, so a member that is done goes on without waiting.
 */
final class Team {
    private static final int ROOMS = 8;

    private final PoolLaunch launch;
    private final int pass;
    private final long firstGroup;
    private final long endGroup;
    private final Room[] rooms;

    private Team(PoolLaunch launch, int pass, long firstGroup, long endGroup) {
        this.launch = launch;
        this.pass = pass;
        this.firstGroup = firstGroup;
        this.endGroup = endGroup;
        int wanted = launch.survey.mayShareLocalArrays() ? 1 : ROOMS;
        rooms = new Room[(int) Math.min(wanted, endGroup - firstGroup)];
        for (int i = 0; i < rooms.length; i++) {
            rooms[i] = new Room(launch, firstGroup + i);
        }
    }

    /** Runs a pass with a thread for each copy, and waits for all of them. */
    static void runAll(PoolLaunch launch, Kernel[] copies, int teamCount, int pass) {
        int size = copies.length / teamCount;
        long groups = launch.grid.itemCount() / size;
        List<Team> teams = new ArrayList<>();
        long first = 0;
        for (int left = teamCount; left > 0; left--) {
            long end = first + (groups - first) / left;
            teams.add(new Team(launch, pass, first, end));
            first = end;
        }
        CountDownLatch finished = new CountDownLatch(copies.length);
        int started = 0;
        Runnable release = Threads.reserve(copies.length);
        try {
            for (; started < copies.length; started++) {
                Team team = teams.get(started / size);
                Kernel copy = copies[started];
                int member = started % size;
                Threads.startReserved(() -> team.work(copy, member, finished));
            }
        } catch (OutOfMemoryError e) {
            launch.fail(new AparapiKernelFailedException(launch.code + " needs " + copies.length
                    + " threads for its barriers: use a smaller local size", e));
            teams.forEach(team -> team.abandon(e));
        } finally {
            for (; started < copies.length; started++) {
                finished.countDown();
            }
            if (Standstill.await(finished, launch.threads)) {
                release.run();
            } else {
                giveUp(launch, teams);
                Daemons.WAITERS.execute(() -> {
                    Daemons.await(finished);
                    release.run();
                });
            }
        }
    }

    /** The members that wait for the class can only end once its initialiser has. */
    private static void giveUp(PoolLaunch launch, List<Team> teams) {
        RuntimeException failure = launch.fail(new IllegalStateException(launch.code
                + " has barriers, so in Java it needs threads, but these wait for a class whose"
                + " static initialiser made this call: call it after the initialiser, or move what"
                + " the kernel uses to another class"));
        teams.forEach(team -> team.abandon(failure));
    }

    private void work(Kernel copy, int member, CountDownLatch finished) {
        Lane lane = null;
        try {
            launch.threads.add(Thread.currentThread());
            lane = new Lane(launch, copy, pass);
            WorkItem.makeCurrent(lane.item);
            for (long group = firstGroup; group < endGroup && !launch.hasFailed(); group++) {
                Room room = rooms[(int) ((group - firstGroup) % rooms.length)];
                lane.enterGroup(room.enter(group), room);
                lane.runMember(group, member);
                room.leave(group + rooms.length);
            }
            lane.finish();
        } catch (Throwable e) {
            launch.fail(lane != null ? lane.item : new WorkItem(launch, pass), e);
        } finally {
            if (launch.hasFailed()) {
                abandon(null);
            }
            WorkItem.makeCurrent(null);
            launch.threads.remove(Thread.currentThread());
            finished.countDown();
        }
    }

    private void abandon(Throwable cause) {
        for (Room room : rooms) {
            room.breakBarrier(cause);
        }
    }
}
