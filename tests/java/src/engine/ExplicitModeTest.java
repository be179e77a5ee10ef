package engine;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import bc2cl.internal.engine.Session;
import com.aparapi.Kernel;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Arrays that stay on a device which does not share the host's memory. */
class ExplicitModeTest {
    static final class Steps extends Kernel {
        int[] from = {1, 2};
        int[] to = new int[2];
        int[][][] cube = {{{1, 2}, {3, 4}}, {{5, 6}}};
        final AtomicInteger[] calls = {new AtomicInteger()};

        @Override
        public void run() {
            to[getGlobalId()] = from[getGlobalId()] + 10;
        }

        public void grow() {
            for (int[] row : cube[getGlobalId()]) {
                row[0] += 100;
            }
            atomicInc(calls[0]);
        }
    }

    private final Steps kernel = new Steps();
    private final Runner runner = new Runner(kernel, false, true);
    private final Session session = runner.session;

    @BeforeEach
    void beExplicit() throws Exception {
        session.setExplicit(true);
    }

    @Test
    void onlyPutAndGetMoveAKnownArray() throws Exception {
        runner.run(2);
        assertArrayEquals(new int[2], kernel.to);
        kernel.from[0] = 50;
        runner.run(2).session.get(kernel.to);
        assertArrayEquals(new int[] {11, 12}, kernel.to);
        session.put(kernel.from);
        kernel.from[1] = 60;
        runner.run(2).session.get(kernel.to);
        assertArrayEquals(new int[] {60, 70}, kernel.to);
    }

    @Test
    void aGetAfterAPutOnlyBringsResults() throws Exception {
        runner.run(2);
        kernel.from[0] = 50;
        for (int[] array : new int[][] {kernel.from, kernel.to}) {
            session.put(array);
            session.get(array);
        }
        assertArrayEquals(new int[][] {{50, 2}, {11, 12}}, new int[][] {kernel.from, kernel.to});
    }

    @Test
    void aProfileListsTheFetchesAfterTheRun() throws Exception {
        runner.run(2);
        session.put(kernel.from);
        runner.run(2).session.get(kernel.to);
        assertEquals(List.of("UPLOAD from", "RUN null", "DOWNLOAD to"),
                session.profileEvents().stream().map(event -> event.command + " " + event.label)
                        .toList());
    }

    @Test
    void fieldsMaySwapTheirArraysWithoutAGet() throws Exception {
        for (int round = 0; round < 3; round++) {
            runner.run(2);
            int[] results = kernel.to;
            kernel.to = kernel.from;
            kernel.from = results;
            System.gc();
        }
        session.get(kernel.from);
        assertArrayEquals(new int[] {31, 32}, kernel.from);
    }

    @Test
    void anArrayIsSentAgainWhenAFieldReturnsToIt() throws Exception {
        int[][] inputs = {{0, 0}, {0, 0}};
        for (int round = 0; round < 4; round++) {
            kernel.from = inputs[round % 2];
            kernel.from[0] = round;
            runner.run(2).session.get(kernel.to);
            assertEquals(round + 10, kernel.to[0]);
        }
    }

    @Test
    void rowsMoveOneByOneOrTogether() throws Exception {
        runner.run("grow", 2).run("grow", 2);
        assertEquals(4, kernel.calls[0].get(), "objects always travel");
        session.get(kernel.cube[1]);
        assertArrayEquals(new int[][][] {{{1, 2}, {3, 4}}, {{205, 6}}}, kernel.cube);

        runner.run("grow", 2);
        kernel.cube[0][1][0] = -100;
        session.put(kernel.cube[0][1]);
        runner.run("grow", 2).session.get(kernel.cube);
        assertArrayEquals(new int[][][] {{{401, 2}, {0, 4}}, {{405, 6}}}, kernel.cube);
    }

    @Test
    void resultsOutlastANewRowAndAnotherEntryMethod() throws Exception {
        runner.run("grow", 2).run(2);
        kernel.cube[0][0] = new int[] {7};
        runner.run("grow", 2).session.get(kernel.cube);
        assertArrayEquals(new int[][][] {{{107}, {203, 4}}, {{205, 6}}}, kernel.cube);
        session.get(kernel.to);
        assertArrayEquals(new int[] {11, 12}, kernel.to);
    }

    @Test
    void leavingFetchesResultsButKeepsWhatWasPut() throws Exception {
        runner.run(2).run("grow", 2);
        kernel.to[0] = -1;
        session.put(kernel.to);
        session.leaveDevice();
        assertArrayEquals(new int[] {-1, 0}, kernel.to);
        assertEquals(105, kernel.cube[1][0][0]);
    }

    @Test
    void strangersAreIgnoredAndDisposeEndsTheMode() throws Exception {
        session.get(kernel.to);
        runner.run(2);
        int[] stranger = {4};
        session.put(stranger);
        session.get(stranger);
        session.get(null);
        assertEquals(4, stranger[0]);
        session.dispose();
        assertArrayEquals(new int[2], kernel.to);
        runner.run(2);
        assertArrayEquals(new int[] {11, 12}, kernel.to);
    }
}
