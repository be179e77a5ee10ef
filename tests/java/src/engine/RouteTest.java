package engine;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.internal.builtins.WorkItemFunctions;
import bc2cl.internal.device.Target;
import bc2cl.internal.engine.Fallback;
import bc2cl.internal.engine.Route;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.support.CallFailedException;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import parallel.Place;

/** How the engine routes, retries and falls back, for bodies that belong to neither API. */
class RouteTest {
    private static final NdRange FOUR = NdRange.of(4);

    static class Squares implements IntConsumer {
        final int[] out = new int[4];

        void run() {
            accept(WorkItemFunctions.globalX());
        }

        /** No device has threads. */
        void refused() {
            Thread.yield();
        }

        @Override
        public void accept(int i) {
            out[i] = i * i;
        }
    }

    @Test
    void theFirstTargetThatCanRunsTheCall() {
        Squares body = new Squares();
        Runner runner = new Runner(body);
        runner.run("run", FOUR, Fallback.NEXT_TARGET, runner.device, Runner.POOL);
        assertArrayEquals(new int[] {0, 1, 4, 9}, body.out);
        assertEquals(List.of("ran on the device"), runner.reports);
    }

    @Test
    void aRefusedCallMovesOnWithOneWarning() {
        Squares body = new Squares() { };
        Runner runner = new Runner(body);
        List<String> warnings = Place.listen(() -> runner
                .run("refused", FOUR, Fallback.NEXT_TARGET, runner.device, Runner.POOL)
                .run("refused", FOUR, Fallback.NEXT_TARGET, runner.device, Runner.POOL));
        assertArrayEquals(new int[] {0, 1, 4, 9}, body.out);
        assertEquals(List.of("ran on the pool", "ran on the pool"), runner.reports);
        assertEquals(1, warnings.size(), warnings.toString());
    }

    @Test
    void withoutFallbackItThrowsAndChangesNothing() {
        Squares body = new Squares();
        Runner runner = new Runner(body);
        CallFailedException failure = assertThrows(CallFailedException.class,
            () -> runner.run("refused", 4));
        assertInstanceOf(DeviceException.class, failure.getCause());
        assertArrayEquals(new int[4], body.out);
        assertEquals(List.of(), runner.reports);
    }

    @Test
    void aRouteThatNeverReachesJavaEndsQuietly() {
        Runner runner = new Runner(new Squares() { });
        for (Fallback fallback : Fallback.values()) {
            assertEquals(List.of(),
                    Place.listen(() -> runner.run("refused", FOUR, fallback, runner.device)));
        }
        assertEquals(List.of(), runner.reports);
    }

    @Test
    void aCallForTheFirstDeviceOnlyNeverRunsInJava() {
        Squares body = new Squares();
        Route inJava = new Route(List.of(Runner.POOL), List.of(), null, false);
        new Runner(body).run("run", FOUR, Fallback.NEXT_TARGET, inJava.firstDeviceOnly());
        assertArrayEquals(new int[4], body.out);
    }

    @Test
    void aFaultReadsTheSameOnADeviceAndInJava() {
        Runner runner = new Runner(new Squares());
        for (Target target : List.of(runner.device, Runner.POOL)) {
            CallFailedException failure = assertThrows(CallFailedException.class,
                () -> runner.run("run", NdRange.of(5), Fallback.NONE, target));
            assertInstanceOf(ArrayIndexOutOfBoundsException.class, failure.getCause());
            assertTrue(failure.getMessage().contains("failed at [4] in pass 0"),
                    failure.getMessage());
        }
    }

    static final class LocalIds {
        final int[] out;

        LocalIds(int size) {
            out = new int[size];
        }

        void run() {
            out[WorkItemFunctions.globalX()] = WorkItemFunctions.localX();
        }
    }

    @Test
    void onlyADerivedLocalSizeIsLowered() {
        int largest = Runner.POOL.device().maxGroupSize;
        int[] sizes = {2 * largest};
        LocalIds body = new LocalIds(sizes[0]);
        Runner runner = new Runner(body);
        assertThrows(CallFailedException.class, () -> runner.run("run",
                new NdRange(sizes, sizes, false, null), Fallback.NONE, runner.device, Runner.POOL));
        runner.run("run", new NdRange(sizes, sizes, true, null), Fallback.NONE, runner.device);
        assertEquals(List.of("regrouped", "ran on the device"), runner.reports);
        assertArrayEquals(IntStream.range(0, sizes[0]).map(i -> i % largest).toArray(), body.out);
    }
}
