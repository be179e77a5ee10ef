package placement;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.internal.placement.Contest;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The choice between Java and a device, for times that the test makes up. */
class ContestTest {
    private static final long MICROSECOND = 1000;
    private static final long MILLISECOND = 1000 * MICROSECOND;

    private final Contest contest = new Contest();

    /** Returns the mean time of the calls. */
    private double run(int calls, LongSupplier inJava, LongSupplier onDevice) {
        double total = 0;
        for (int call = 0; call < calls; call++) {
            boolean isOnDevice = contest.favoursDevice();
            long nanos = (isOnDevice ? onDevice : inJava).getAsLong();
            contest.record(isOnDevice, nanos, 1000);
            total += nanos;
        }
        return total / calls;
    }

    @ParameterizedTest
    @CsvSource({"30,20", "20,30", "100,5000", "5000,100", "1000000,1000", "30000,150000"})
    void trialsCostLittleInTheLongRun(long javaMicros, long deviceMicros) {
        double mean =
                run(200_000, () -> javaMicros * MICROSECOND, () -> deviceMicros * MICROSECOND);
        double best = Math.min(javaMicros, deviceMicros) * MICROSECOND;
        assertEquals(best, mean, 0.04 * best);
    }

    @Test
    void theDeviceWaitsUntilJavaHasTakenSomeTime() {
        run(49, () -> MILLISECOND, () -> 0);
        assertFalse(contest.favoursDevice());
        run(1, () -> MILLISECOND, () -> 0);
        assertTrue(contest.favoursDevice());

        contest.postponeDevice(20 * MILLISECOND);
        run(19, () -> MILLISECOND, () -> 0);
        assertFalse(contest.favoursDevice());
        run(1, () -> MILLISECOND, () -> 0);
        assertTrue(contest.favoursDevice());
    }

    @Test
    void aSlowFirstLaunchIsForgiven() {
        int[] launches = {0};
        run(200, () -> MILLISECOND,
            () -> launches[0]++ == 0 ? 500 * MILLISECOND : 100 * MICROSECOND);
        assertEquals(150, launches[0]);
    }

    @Test
    void theLeadChangesWhenTheTimesDo() {
        run(1000, () -> 2 * MILLISECOND, () -> MILLISECOND);
        run(10_000, () -> MILLISECOND / 2, () -> MILLISECOND);
        assertEquals(MILLISECOND / 2, run(1000, () -> MILLISECOND / 2, () -> MILLISECOND), 20_000);
        run(20, () -> 3 * MILLISECOND, () -> MILLISECOND);
        assertEquals(MILLISECOND, run(1000, () -> 3 * MILLISECOND, () -> MILLISECOND), 20_000);
    }
}
