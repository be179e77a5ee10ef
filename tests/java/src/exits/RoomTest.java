package exits;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;

/** Work-items that outgrow their stack run again on the device with a larger one. */
@SuppressWarnings("deprecation")
class RoomTest {
    private static int depth(int levels) {
        return levels == 0 ? 0 : depth(levels - 1) + 1;
    }

    static final class Depths extends Kernel {
        final int[] levels = new int[100];
        final int[] sums = new int[levels.length];

        @Override
        public void run() {
            int i = getGlobalId();
            sums[i] += 1;
            sums[i] += depth(levels[i]);
        }
    }

    private static Depths withoutFallback() {
        Depths kernel = new Depths();
        kernel.setExecutionModeWithoutFallback(
                Kernel.EXECUTION_MODE.valueOf(kernel.getTargetDevice().getType().name()));
        return kernel;
    }

    @Test
    void eachItemGetsWhatItNeedsInEachPass() {
        Depths kernel = withoutFallback();
        kernel.levels[3] = 300;
        kernel.levels[64] = 20_000;
        kernel.levels[99] = 7;
        kernel.execute(100, 2);
        assertArrayEquals(Arrays.stream(kernel.levels).map(level -> 2 * (level + 1)).toArray(),
                kernel.sums);
    }

    @Test
    void aRecursionWithoutEndOverflowsInTheJvm() {
        Depths kernel = withoutFallback();
        kernel.levels[3] = -1;
        assertInstanceOf(StackOverflowError.class, assertThrows(
                AparapiKernelFailedException.class, () -> kernel.execute(100)).getCause());
        assertEquals(1, kernel.sums[3]);
    }

    /** Were they left to the JVM, the call would count as having fallen back. */
    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void mostOutgrowAndOneNeedsTheJvmAfterwards(Place place) {
        Jvm.takeVisitors();
        int[] sums = new int[1000];
        place.run(() -> Parallel.forEach(sums.length, i -> {
            int depth = depth(i);
            sums[i] += depth == 5 || depth == 900 ? Jvm.visit(depth) : depth;
        }));
        assertArrayEquals(IntStream.range(0, sums.length).toArray(), sums);
        assertEquals(List.of(5, 900), Jvm.takeVisitors());
    }

    /** In the JVM, their groups would be most of the call. */
    @Test
    void twoOutgrowAndTheirGroupsRunAgain() {
        int[] sums = new int[192];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                sums[i] = getLocalId() + depth(i == 1 || i == 70 ? 300 : 0);
            }
        };
        kernel.execute(Range.create(sums.length, 64));
        assertTrue(kernel.isRunningCL());
        assertArrayEquals(IntStream.range(0, sums.length)
                .map(i -> i % 64 + (i == 1 || i == 70 ? 300 : 0)).toArray(), sums);
    }

    @Test
    void aFailedCheckInTheSecondRunIsReported() {
        int[] table = new int[999];
        assertTrue(assertThrows(RuntimeException.class,
            () -> Parallel.forEach(1000, i -> table[depth(i)]++)).toString().contains("999"));
    }
}
