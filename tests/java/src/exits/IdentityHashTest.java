package exits;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import parallel.Place;

/** A device picks identity hashes, but only where the JVM cannot be seen to pick others. */
class IdentityHashTest {
    private static final int COUNT = 64;

    @Test
    void anObjectThatReachesTheHostHasTheJvms() {
        Object[] kept = new Object[COUNT];
        int[] hashes = new int[COUNT];
        Place.SHARED.run(() -> Parallel.forEach(COUNT, i -> {
            int[] made = {i};
            hashes[i] = i == 5 ? made.hashCode() : 0;
            kept[i] = made;
        }));
        assertEquals(kept[5].hashCode(), hashes[5]);
    }

    @Test
    void aStoreThatDependsOnOneIsUndoneAtAnExit() {
        int[] marks = new int[COUNT * 256];
        Place.SHARED.run(() -> Parallel.forEach(COUNT, i -> {
            marks[256 * i + (new Object().hashCode() & 255)] = 1;
            if (i % 16 == 5) {
                Thread.yield();
            }
        }));
        assertEquals(COUNT, Arrays.stream(marks).sum());
    }

    @Test
    void objectsThatTakeTurnsInOneSlotDiffer() {
        int[] hashes = new int[COUNT * 4];
        Place.SHARED.run(() -> Parallel.forEach(COUNT, i -> {
            for (int k = 0; k < 4; k++) {
                hashes[4 * i + k] = new Object().hashCode();
            }
        }));
        assertTrue(Arrays.stream(hashes).distinct().count() > hashes.length - 3);
    }
}
