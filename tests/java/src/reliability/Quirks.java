package reliability;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import reliability.Layer.Count;
import stress.Tally;
import support.Neighbour;

/** Runs kernels on a driver or a JVM that does something lawful, but unlike PoCL and HotSpot. */
final class Quirks {
    private static final int HALF = 1 << 19;

    private Quirks() {
    }

    public static void main(String[] arguments) {
        System.setProperty("bc2cl.strict", "true");
        Layer.load();
        switch (arguments[0]) {
            case "copiedBuffers" -> {
                Layer.copyHostBuffers();
                threadsShareAnArray();
            }
            case "copiedPins" -> {
                Layer.copyPins(HALF);
                threadsShareAnArray();
            }
            case "copiedPinsOnAGpu" -> {
                Layer.pretendGpu();
                Layer.copyPins(HALF);
                threadsShareAnArray();
            }
            case "gaps" -> {
                Layer.pretendGpu();
                storesWithGaps();
            }
            case "queued" -> queuedCalls();
            default -> watchdog(Boolean.parseBoolean(arguments[0]));
        }
    }

    /** Each of two threads fills its own half of the input, and owns every other result. */
    private static void threadsShareAnArray() {
        int[] in = new int[2 * HALF + 1];
        int[] out = new int[2 * HALF + 1];
        int[] rounds = new int[2];
        Neighbour.repeatDuring(() -> runRound(in, out, 0, ++rounds[0]), () ->
                IntStream.range(0, 100).forEach(round -> runRound(in, out, 1, ++rounds[1])));
    }

    private static void runRound(int[] in, int[] out, int side, int round) {
        Arrays.fill(in, side * HALF, (side + 1) * HALF, round);
        Parallel.forEach(HALF, i -> out[2 * i + side] += in[side * HALF + i]);
        assertEquals(round * (round + 1) / 2, out[HALF + side]);
    }

    /** A GPU tells by itself which long stretches have stores throughout, or gaps, or none. */
    private static void storesWithGaps() {
        int length = 6 * HALF + 5;
        int[] out = new int[length];
        int steps = Neighbour.repeatDuring(() -> {
            out[1]++;
            out[length - 2]++;
        }, () -> IntStream.range(0, 6).forEach(round -> Parallel.forEach(length, i -> {
            if (isStored(i)) {
                out[i]++;
            }
        })));
        assertArrayEquals(IntStream.range(0, length)
                .map(i -> i == 1 || i == length - 2 ? steps : isStored(i) ? 6 : 0).toArray(), out);
    }

    private static boolean isStored(int index) {
        return index < HALF ? index % 3 == 0 : index < 4 * HALF + 7;
    }

    @SuppressWarnings("try")
    private static void queuedCalls() {
        Tally.shareMemory(false);
        int[] counts = new int[64];
        IntConsumer calls = times -> IntStream.range(0, times)
                .forEach(call -> Parallel.forEach(counts.length, i -> counts[i]++));
        try (Scope scope = Scope.keep(counts)) {
            calls.accept(2000);
        }
        long waits = Layer.count(Count.FINISHES);
        assertTrue(waits > 3 && waits < 500, waits + " waits");
        assertEquals(2000, counts[63]);

        List<Consumer<Scope>> whatWaits = List.of(Scope::close, scope -> scope.get(counts),
            scope -> Parallel.ints(1, i -> counts[i]).sum(),
            scope -> Parallel.ints(1, i -> i).sum());
        for (Consumer<Scope> wait : whatWaits) {
            try (Scope scope = Scope.keep(counts)) {
                calls.accept(5);
                Layer.abortOneKernel();
                String message = assertThrows(RuntimeException.class, () -> {
                    calls.accept(5);
                    wait.accept(scope);
                }).getMessage();
                assertTrue(message.contains("CL_OUT_OF_RESOURCES"), message);
            }
        }
    }

    private static void watchdog(boolean drivesDisplay) {
        Layer.pretendGpu(drivesDisplay);
        int[] out = new int[HALF];
        Parallel.forEach(HALF, i -> out[i] = i);
        assertEquals(1, Layer.count(Count.KERNELS), "commands of a kernel that must be short");

        int[] rounds = {3};
        Runnable asLongAsTheDataSays = () -> Parallel.forEach(HALF, i -> {
            for (int k = 0; k < rounds[0]; k++) {
                out[i] += k;
            }
        });
        asLongAsTheDataSays.run();
        assertEquals(HALF + 2, out[HALF - 1]);
        long commands = Layer.count(Count.KERNELS) - 1;
        assertEquals(drivesDisplay, commands > 8, commands + " commands");

        Layer.failEvery("clFinish", Layer.OUT_OF_RESOURCES);
        String message = assertThrows(AparapiKernelFailedException.class, asLongAsTheDataSays::run)
                .getMessage();
        assertTrue(message.contains(drivesDisplay ? "was reset" : "out of resources"), message);
    }
}
