package usage.kinds;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.exception.CompileFailedException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import stress.Tally;

/** The calls of the API in any order, with ranges of any shape, and the JVM afterwards. */
@SuppressWarnings("deprecation")
class HabitsTest {
    static final class Visits extends Kernel {
        int[] visits = new int[1];

        @Override
        public void run() {
            int row = getGlobalId(2) * getGlobalSize(1) + getGlobalId(1);
            visits[row * getGlobalSize(0) + getGlobalId(0)] += 1 + getPassId();
        }

        void nothing() {
        }

        void check(Range range, int passes) {
            int items = range.getGlobalSize(0) * range.getGlobalSize(1) * range.getGlobalSize(2);
            int[] expected = new int[items + 1];
            Arrays.fill(expected, 0, items, passes * (passes + 1) / 2);
            int[] given = visits.length == items + 1 ? visits : new int[items + 1];
            Arrays.fill(given, 0);
            visits = given;
            put(given).execute(range, passes).get(given);
            assertExact(expected, given, "visits of " + range);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"AUTO", "JTP", "SEQ"})
    void everyItemOfAnOddRangeRunsOnce(String mode) {
        Visits kernel = new Visits();
        kernel.setExecutionMode(Kernel.EXECUTION_MODE.valueOf(mode));
        for (Range range : List.of(Range.create(65_537), Range.create2D(1, 70_001),
                Range.create3D(7, 1, 257), Range.create(0))) {
            kernel.check(range, 2);
            assertEquals(mode.equals("AUTO"), kernel.isRunningCL());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void callsMayComeInAnyOrder(boolean shared) {
        Device device = new Visits().getTargetDevice();
        List<Consumer<Visits>> steps = List.of(
            Kernel::dispose, Kernel::cleanUpArrays, kernel -> Kernel.invalidateCaches(),
            Kernel::cancelMultiPass, Kernel::getProfileInfo, Kernel::toString,
            kernel -> kernel.setExplicit(!kernel.isExplicit()),
            kernel -> kernel.setAutoCleanUpArrays(!kernel.isAutoCleanUpArrays()),
            kernel -> kernel.get(kernel.visits).put(new int[3]).get(new int[2][2]),
            kernel -> kernel.execute("nothing", Range.create(3)),
            kernel -> ((Visits) kernel.clone()).check(Range.create(5), 1),
            kernel -> compile(kernel, device),
            kernel -> assertFailsWith(ArrayIndexOutOfBoundsException.class,
                () -> kernel.execute(kernel.visits.length + 1)),
            kernel -> {
                kernel.setExecutionMode(Kernel.EXECUTION_MODE.JTP);
                kernel.check(Range.create(5), 2);
                kernel.setExecutionMode(Kernel.EXECUTION_MODE.AUTO);
            });
        Tally.shareMemory(shared);
        try {
            Random random = new Random(7);
            Visits kernel = new Visits();
            for (int round = 0; round < 400; round++) {
                random.ints(random.nextInt(4), 0, steps.size())
                        .forEach(step -> steps.get(step).accept(kernel));
                kernel.check(device.createRange(5 + random.nextInt(2)), 1 + random.nextInt(3));
                assertOnDevice(kernel);
            }
        } finally {
            Tally.shareMemory(true);
        }
    }

    private static void compile(Kernel kernel, Device device) {
        try {
            kernel.compile(device);
        } catch (CompileFailedException failure) {
            throw new AssertionError(failure);
        }
    }

    /** All of these rest on signals or on processor flags that a driver could have changed. */
    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It runs sh")
    void theJvmIsUnharmed() throws Exception {
        Visits kernel = new Visits();
        kernel.check(Range.create(5), 1);
        assertOnDevice(kernel);
        assertThrows(StackOverflowError.class, () -> descend(kernel.visits));
        assertThrows(NullPointerException.class, () -> descend(null));
        assertEquals(2, Float.floatToIntBits(Float.MIN_VALUE * (kernel.visits[0] + 1)));
        assertEquals(3, new ProcessBuilder("sh", "-c", "exit 3").start().waitFor());
    }

    private static int descend(int[] values) {
        return values[0] + descend(values);
    }
}
