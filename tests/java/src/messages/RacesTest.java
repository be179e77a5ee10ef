package messages;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import com.aparapi.Kernel;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import parallel.Place;
import support.FreshJvm;

/** When a call warns of a race. The command's tests have the kinds of code that do and do not. */
class RacesTest {
    /** Adds up the first few. */
    private static final class Guarded extends Kernel {
        final int[] values = new int[64];
        final int[] sum = new int[1];
        int count;

        @Override
        public void run() {
            if (getGlobalId() < count) {
                sum[0] += values[getGlobalId()];
            }
        }
    }

    /** Runs with the default settings, which may keep the loop in Java. */
    static final class Total {
        public static void main(String[] arguments) {
            int[] values = new int[1 << 22];
            int[] sum = new int[1];
            for (int round = 0; round < 3; round++) {
                Parallel.forEach(values.length, i -> sum[0] += values[i]);
            }
        }
    }

    private static void addUp(int count) {
        int[] sum = new int[1];
        Parallel.forEach(count, i -> sum[0] += i);
    }

    @Test
    void aRaceIsToldOnceAndOnlyIfTheRangeHasOne() {
        assertEquals(List.of(), Place.listen(() -> addUp(1)));
        List<String> warnings = Place.listen(() -> {
            addUp(2);
            addUp(100);
        });
        assertEquals(1, warnings.size(), warnings.toString());
        assertTrue(warnings.get(0).matches("(?s)A lambda in .*RacesTest.java:\\d+"
                + ": .* element of sum.*Parallel.ints.*Builtins.atomicAdd.*"), warnings.get(0));
    }

    @Test
    void anIndexThatWrapsRacesOnlyInALongerRange() {
        int[] bins = new int[16];
        IntConsumer count = i -> bins[i % 16]++;
        assertEquals(List.of(), Place.listen(() -> Parallel.forEach(16, count)));
        assertEquals(1, Place.listen(() -> Parallel.forEach(17, count)).size());
    }

    @Test
    void aGuardThatOneWorkItemPassesIsNoRace() {
        Guarded kernel = new Guarded();
        kernel.count = 1;
        assertEquals(List.of(), Place.listen(() -> kernel.execute(64)));
        kernel.count = 2;
        assertEquals(1, Place.listen(() -> kernel.execute(64)).size());
        kernel.dispose();
    }

    @Test
    void itIsToldUnderTheDefaultSettings() {
        String output = new FreshJvm().options("-Dbc2cl.device=auto").run(Total.class)
                .assertSuccess();
        assertEquals(1, output.split("work-items race", -1).length - 1, output);
    }
}
