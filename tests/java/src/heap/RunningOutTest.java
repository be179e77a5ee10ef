package heap;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import com.aparapi.Kernel;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import parallel.Place;
import support.FreshJvm;

/** Work-items that find the heap full run again, and each effect still happens once. */
class RunningOutTest {
    private static final int N = 2000;
    /** Together these are more than a first call's heap. */
    private static final int[] SIZES = IntStream.range(0, N).map(i -> 3 * i).toArray();

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "COPIES"})
    void afterAnUpdate(Place place) {
        long[][] rows = new long[N][];
        int[] counts = new int[N];
        for (int factor : new int[] {0, 1}) {
            Strict.forEach(place, N, i -> {
                counts[i]++;
                long[] row = new long[factor * SIZES[i] + 1];
                row[row.length - 1] = i;
                rows[i] = row;
            });
        }
        for (int i = 0; i < N; i++) {
            assertEquals(2, counts[i]);
            assertEquals(i, rows[i][SIZES[i]]);
        }
    }

    @Test
    void anotherItemsExceptionLeavesNoneHalfDone() {
        int[] stages = new int[N];
        long[][] rows = new long[N][];
        AparapiKernelFailedException failure = assertThrows(AparapiKernelFailedException.class,
            () -> Strict.forEach(N, i -> {
                stages[i] = 1;
                long[] row = new long[SIZES[i]];
                row[0] = i;
                rows[i] = row;
                stages[i] = 2;
            }));
        assertEquals(ArrayIndexOutOfBoundsException.class, failure.getCause().getClass());
        assertArrayEquals(new int[] {0},
                IntStream.range(0, N).filter(i -> stages[i] == 1).toArray());
    }

    static final class Growing extends Kernel {
        final int[][] rows = new int[N][1];

        @Override
        public void run() {
            int i = getGlobalId();
            int[] longer = new int[rows[i].length + SIZES[i] / 2];
            longer[0] = rows[i][0] + 1;
            rows[i] = longer;
        }
    }

    @Test
    void inALaterPass() {
        Growing kernel = new Growing();
        Strict.run(Place.SHARED, () -> kernel.execute(N, 3));
        for (int i = 0; i < N; i++) {
            assertEquals(3, kernel.rows[i][0]);
            assertEquals(1 + 3 * (SIZES[i] / 2), kernel.rows[i].length);
        }
    }

    /** Were a work-item that ran out to draw again, it would mostly choose the short array then. */
    @Test
    void unseededDrawsAreTheSameTheSecondTime() {
        int[] lengths = new int[N];
        Strict.forEach(N, i -> {
            int[] scratch = new int[ThreadLocalRandom.current().nextBoolean() ? SIZES[1000] : 1];
            scratch[scratch.length - 1] = scratch.length;
            lengths[i] = scratch[scratch.length - 1];
        });
        long large = Arrays.stream(lengths).filter(length -> length == SIZES[1000]).count();
        assertTrue(large > 0.42 * N && large < 0.58 * N, large + " of " + N);
    }

    @Test
    void nestedScratchOutgrowsItsArena() {
        int[] sums = new int[40];
        Strict.forEach(sums.length, i -> sums[i] = triangle(i == 7 ? 200 : i));
        assertArrayEquals(IntStream.range(0, 40).map(i -> triangle(i == 7 ? 200 : i)).toArray(),
                sums);
    }

    private static int triangle(int height) {
        List<int[]> rows = new ArrayList<>();
        for (int k = 0; k < SIZES[height] / 3; k++) {
            int[] row = new int[SIZES[k] / 3];
            for (int at = 0; at < row.length; at++) {
                row[at] = at == 0 || at == k - 1 ? 1
                        : rows.get(k - 1)[at - 1] + rows.get(k - 1)[at];
            }
            rows.add(row);
        }
        int sum = 0;
        for (int[] row : rows) {
            sum = 31 * sum + Arrays.hashCode(row);
        }
        return sum;
    }

    @Test
    void aBoundThatTheDeviceCannotHoldGivesWayToFixedRoom() {
        int[] sums = new int[N];
        int limit = Integer.MAX_VALUE - SIZES[1];
        Strict.forEach(N, i -> {
            long[] scratch = new long[Math.min(SIZES[i % 9], limit)];
            Arrays.fill(scratch, i);
            sums[i] = Arrays.hashCode(scratch);
        });
        for (int i = 0; i < N; i++) {
            long[] expected = new long[SIZES[i % 9]];
            Arrays.fill(expected, i);
            assertEquals(Arrays.hashCode(expected), sums[i]);
        }
    }

    static final class Link {
        Link next;
    }

    /** With a JVM heap of 96 MiB, a device's has 24. */
    public static final class InASmallJvm {
        public static void main(String[] arguments) {
            byte[][] kept = new byte[4000][];
            Parallel.forEach(kept.length, i -> {
                for (int k = 0; k < 10; k++) {
                    kept[i] = new byte[4000 + k];
                }
                kept[i][4008] = (byte) i;
            });
            System.out.println("garbage: "
                    + IntStream.range(0, kept.length).allMatch(i -> kept[i][4008] == (byte) i));

            Link[] chains = new Link[1];
            try {
                Parallel.forEach(1, i -> {
                    for (Link head = null; chains.length > 0; chains[i] = head) {
                        Link link = new Link();
                        link.next = head;
                        head = link;
                    }
                });
            } catch (AparapiKernelFailedException | OutOfMemoryError failure) {
                chains[0] = null;
                System.out.println("without end: " + failure);
            }
        }
    }

    /** The program keeps so much that the usual first heap does not fit. */
    public static final class InACrowdedJvm {
        public static void main(String[] arguments) {
            byte[][] ballast = new byte[1300][1 << 16];
            byte[][] kept = new byte[2000][];
            for (int call = 0; call < 2; call++) {
                Parallel.forEach(kept.length, i -> {
                    for (int k = 0; k < 10; k++) {
                        kept[i] = new byte[1000 + k];
                    }
                    kept[i][1008] = (byte) i;
                });
            }
            System.out.println("results: "
                    + IntStream.range(0, kept.length).allMatch(i -> kept[i][1008] == (byte) i));
            byte[][] more = new byte[80][1 << 16];
            System.out.println("blocks: " + (ballast.length + more.length));
        }
    }

    @Test
    void theHeapShrinksToWhatTheJvmCanSpareAndIsGivenBack() {
        String output = new FreshJvm()
                .options("-Xmx100m", "-XX:+UseSerialGC", "-Dbc2cl.strict=true")
                .run(InACrowdedJvm.class).assertSuccess();
        assertTrue(output.contains("results: true") && output.contains("blocks: 1380"), output);
    }

    @Test
    void garbageIsDroppedAndEndlessAllocationIsAnError() {
        String output = new FreshJvm().options("-Xmx96m", "-Dbc2cl.strict=true")
                .run(InASmallJvm.class).assertSuccess();
        assertTrue(output.contains("garbage: true"), output);
        assertTrue(output.matches("(?s).*without end: .*OutOfMemoryError.*"), output);
    }
}
