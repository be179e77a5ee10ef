package pool;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Range;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A call from a static initialiser ends, though other threads would wait for its class. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InitialiserTest {
    private static int[] table(int size, IntUnaryOperator function) {
        int[] out = new int[size];
        new Pooled() {
            @Override
            public void run() {
                out[getGlobalId()] = function.applyAsInt(getGlobalId());
            }
        }.execute(size);
        return out;
    }

    private static int[] swapped(IntUnaryOperator function) {
        int[] out = new int[4];
        new Pooled() {
            @Local
            final int[] tile = new int[2];

            @Override
            public void run() {
                tile[getLocalId()] = function.applyAsInt(getGlobalId());
                localBarrier();
                out[getGlobalId()] = tile[1 - getLocalId()];
            }
        }.execute(Range.create(4, 2));
        return out;
    }

    /** Gives a helper time to take a share. */
    private static int slowly(int value) {
        LockSupport.parkNanos(2_000_000);
        return value;
    }

    static final class AfterLongCall {
        static final int[] TABLE = table(50, i -> slowly(i));
    }

    static final class AfterBriefCalls {
        static final int[] TABLE = table(50, i -> slowly(i));
    }

    static final class Meeting {
        static final int[] TABLE = swapped(Math::negateExact);
    }

    static final class Deadlocked {
        static final int[] TABLE = swapped(i -> i);
    }

    @Test
    void evenIfTheKernelHasRunElsewhere() {
        table(50, InitialiserTest::slowly);
        assertEquals(49, AfterLongCall.TABLE[49]);
        for (int i = 0; i < 10_000; i++) {
            table(2, value -> value);
        }
        assertEquals(49, AfterBriefCalls.TABLE[49]);
    }

    @Test
    void barriersHoldIfTheClassIsNotUsed() {
        assertArrayEquals(new int[] {-1, 0, -3, -2}, Meeting.TABLE);
    }

    @Test
    void otherwiseTheCallThrows() {
        Throwable cause = assertThrows(ExceptionInInitializerError.class,
            () -> Deadlocked.TABLE.clone()).getCause();
        assertTrue(cause.getMessage().contains("static initialiser"), cause.toString());
        assertArrayEquals(new int[] {1, 0, 3, 2}, swapped(i -> i));
    }
}
