package programs;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Work-groups that meet at barriers, while some of their members throw. */
class GroupAlgorithmTest {
    private static final int GROUP = 32;
    private static final int ITEMS = 4 * GROUP;

    /** Prefix sums in each group. They overflow with an exception, in the middle of a round. */
    static final class Scan extends Kernel {
        final int[] values = new Random(3).ints(ITEMS, 0, 1000).toArray();
        final int[] sums = new int[ITEMS];
        @Local
        final int[] tile = new int[GROUP];
        boolean saturate;

        private int add(int a, int b) {
            try {
                return Math.addExact(a, b);
            } catch (ArithmeticException e) {
                if (!saturate) {
                    throw e;
                }
                return Integer.MAX_VALUE;
            }
        }

        private void round(int lane, int distance) {
            localBarrier();
            int sum = lane < distance ? tile[lane] : add(tile[lane], tile[lane - distance]);
            localBarrier();
            tile[lane] = sum;
        }

        @Override
        public void run() {
            tile[getLocalId()] = values[getGlobalId()];
            for (int distance = 1; distance < getLocalSize(); distance *= 2) {
                round(getLocalId(), distance);
            }
            sums[getGlobalId()] = tile[getLocalId()];
        }

        void assertRightSums() {
            execute(Range.create(ITEMS, GROUP));
            assertOnDevice(this);
            int[] expected = values.clone();
            for (int start = 0; start < ITEMS; start += GROUP) {
                Arrays.parallelPrefix(expected, start, start + GROUP, this::add);
            }
            assertExact(expected, sums, "sums");
        }
    }

    record Key(int rank) {
        boolean after(Key other) {
            return rank > other.rank;
        }
    }

    /** A bitonic sort of each group's indices by their keys. */
    static final class Bitonic extends Kernel {
        final Key[] keys = new Random(4).ints(ITEMS).mapToObj(Key::new).toArray(Key[]::new);
        final int[] ranks = new int[ITEMS];
        @Local
        final int[] order = new int[GROUP];

        @Override
        public void run() {
            int lane = getLocalId();
            order[lane] = getGlobalId();
            for (int size = 2; size <= GROUP; size *= 2) {
                for (int stride = size / 2; stride > 0; stride /= 2) {
                    localBarrier();
                    int partner = lane ^ stride;
                    boolean up = (lane & size) == 0;
                    if (partner > lane && keys[order[lane]].after(keys[order[partner]]) == up) {
                        int spare = order[lane];
                        order[lane] = order[partner];
                        order[partner] = spare;
                    }
                }
            }
            localBarrier();
            ranks[getGlobalId()] = keys[order[lane]].rank();
        }
    }

    static int female(int n) {
        return n == 0 ? 1 : n - male(female(n - 1));
    }

    static int male(int n) {
        return n == 0 ? 0 : n - female(male(n - 1));
    }

    @Test
    void mutualRecursionBetweenBarriers() {
        int[] out = new int[GROUP];
        Kernel kernel = new Kernel() {
            @Local
            final int[] tile = new int[GROUP];

            @Override
            public void run() {
                int lane = getLocalId();
                tile[lane] = lane % 2 == 0 ? female(lane) : male(lane);
                localBarrier();
                out[lane] = male(tile[GROUP - 1 - lane]);
            }
        };
        kernel.execute(Range.create(GROUP, GROUP));
        assertOnDevice(kernel);
        for (int lane = 0; lane < GROUP; lane++) {
            int other = GROUP - 1 - lane;
            assertExact(male(other % 2 == 0 ? female(other) : male(other)), out[lane], "" + lane);
        }
    }

    @Test
    void scanSurvivesCaughtAndUncaughtOverflow() {
        Scan scan = new Scan();
        scan.assertRightSums();

        scan.values[40] = Integer.MAX_VALUE - 1;
        assertFailsWith(ArithmeticException.class, () -> scan.execute(Range.create(ITEMS, GROUP)));

        scan.saturate = true;
        scan.assertRightSums();
    }

    @Test
    void bitonicSortReportsANullKey() {
        Bitonic sort = new Bitonic();
        Range range = Range.create(ITEMS, GROUP);
        sort.execute(range);
        assertOnDevice(sort);
        int[] expected = Arrays.stream(sort.keys).mapToInt(Key::rank).toArray();
        for (int start = 0; start < ITEMS; start += GROUP) {
            Arrays.sort(expected, start, start + GROUP);
        }
        assertExact(expected, sort.ranks, "ranks");

        sort.keys[77] = null;
        assertFailsWith(NullPointerException.class, () -> sort.execute(range));
        assertOnDevice(sort);
    }
}
