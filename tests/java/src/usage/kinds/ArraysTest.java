package usage.kinds;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Arrays of odd ranks, sizes and memory spaces. */
@SuppressWarnings("lossy-conversions")
class ArraysTest {
    static final class Ranks extends Kernel {
        static char[][] letters;
        boolean[][][][] flags;
        double[] empty = {};
        long[][] absent;

        Ranks shape(int depth, int width) {
            flags = new boolean[3][depth][2][width];
            letters = new char[][] {new char[width], new char[1], new char[depth + 2]};
            return this;
        }

        @Override
        public void run() {
            visit(getGlobalId());
        }

        void visit(int i) {
            int count = empty.length + (absent == null ? 1 : absent.length);
            for (boolean[][] plane : flags[i]) {
                boolean[] first = plane[0];
                plane[0] = plane[1];
                plane[1] = first;
                for (int k = 0; k < first.length; k++) {
                    first[k] |= (count++ + i) % 3 == 0;
                }
            }
            letters[i][letters[i].length - 1] -= count;
        }
    }

    @Test
    void everyDimensionMayChangeOrBeEmpty() {
        Ranks kernel = new Ranks();
        for (int[] sizes : new int[][] {{2, 7}, {0, 1}, {5, 3}}) {
            Ranks plain = new Ranks().shape(sizes[0], sizes[1]);
            IntStream.range(0, 3).forEach(plain::visit);
            char[][] letters = Ranks.letters;
            assertOnDevice(kernel.shape(sizes[0], sizes[1]).execute(3));
            assertExact(plain.flags, kernel.flags, "flags");
            assertExact(letters, Ranks.letters, "letters");
        }
    }

    static final class Spaces extends Kernel {
        @Local
        final short[][][] cube = new short[2][3][4];
        @Constant
        final int[][] table = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}};
        @PrivateMemorySpace(4)
        int[] own = new int[4];
        final int[] out = new int[4 * 6 * 8];

        @Override
        public void run() {
            int x = getLocalId(0);
            int y = getLocalId(1);
            int z = getLocalId(2);
            cube[x][y][z] = (short) (-1000 * x - table[y][z]);
            localBarrier();
            int[][] made = new int[2][4];
            own[z] = cube[1 - x][cube[0].length - 1 - y][3 - z];
            made[x][z] = getGroupId(2);
            int place = (getGlobalId(2) * getGlobalSize(1) + getGlobalId(1)) * 4 + getGlobalId(0);
            out[place] = pick(own, z) + pick(made[x], z) + pick(table[y], 0);
        }

        private static int pick(int[] from, int index) {
            return from[index];
        }
    }

    @Test
    @SuppressWarnings("deprecation")
    void oneHelperServesRowsOfEverySpaceInThreeDimensions() {
        Range range = Range.create3D(4, 6, 8, 2, 3, 4);
        Spaces pooled = new Spaces();
        pooled.setExecutionMode(Kernel.EXECUTION_MODE.JTP);
        pooled.execute(range);
        Spaces kernel = new Spaces();
        assertOnDevice(kernel.execute(range));
        assertExact(-1000 - 12 + 1, kernel.out[0], "out[0]");
        assertExact(pooled.out, kernel.out, "out");
    }

    static final class Cell {
        int value;
    }

    static final class LocalObjects extends Kernel {
        @Local
        final Cell[] cells = {new Cell(), new Cell()};
        final int[] out = new int[4000];

        @Override
        public void run() {
            cells[getLocalId()].value = getGlobalId();
            localBarrier();
            out[getGlobalId()] = cells[1 - getLocalId()].value;
        }
    }

    @Test
    @SuppressWarnings("deprecation")
    void groupsDoNotSeeEachOthersLocalObjects() {
        for (String mode : Arrays.asList("JTP", "AUTO")) {
            LocalObjects kernel = new LocalObjects();
            kernel.setExecutionMode(Kernel.EXECUTION_MODE.valueOf(mode));
            kernel.execute(Range.create(kernel.out.length, 2));
            assertExact(IntStream.range(0, 4000).map(i -> i ^ 1).toArray(), kernel.out, mode);
        }
    }
}
