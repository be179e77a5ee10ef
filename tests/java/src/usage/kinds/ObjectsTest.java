package usage.kinds;

import static support.KernelAssertions.assertExact;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Objects, counters and fields of every type, changed between executions. */
@SuppressWarnings("lossy-conversions")
class ObjectsTest {
    static class Part {
        static int made;
        private boolean on;
        byte tiny;
        char letter;
        short little;
        long wide;
        double real;
        final int serial = ++made;
        final float[] weights = {serial, 0.5f};
        String label = "unused";

        boolean isOn() {
            return on;
        }

        void advance() {
            on = !isOn();
            tiny -= 100;
            letter -= serial;
            little += 30_000;
            wide += (long) serial << 33;
            real += weights[0] * weights[1];
            weights[1] = -weights[1] / 3;
        }

        Object[] state() {
            return new Object[] {on, tiny, letter, little, wide, real, weights};
        }
    }

    static final class Spare extends Part {
        long wide = -1; // hides the other

        @Override
        void advance() {
            super.advance();
            super.wide += wide--;
        }
    }

    static final class Assembly extends Kernel {
        Part[][] parts;

        Assembly build(int rows) {
            Part.made = 0;
            parts = new Part[rows][3];
            for (Part[] row : parts) {
                row[0] = new Part();
                row[1] = rows % 2 == 0 ? row[0] : new Spare();
            }
            return this;
        }

        @Override
        public void run() {
            advance(getGlobalId());
        }

        void advance(int row) {
            for (Part part : parts[row]) {
                if (part != null) {
                    part.advance();
                }
            }
        }

        Object[] state() {
            return Arrays.stream(parts).flatMap(Arrays::stream)
                    .map(part -> part == null ? null : part.state()).toArray();
        }
    }

    @Test
    void aMatrixOfMixedObjectsMayBeReplacedByALargerOrSmallerOne() {
        Assembly kernel = new Assembly();
        for (int rows : new int[] {5, 41, 2}) {
            kernel.setExplicit(rows == 41);
            Assembly plain = new Assembly().build(rows);
            for (int step = 0; step < 2 * rows; step++) {
                plain.advance(step % rows);
            }
            assertOnDevice(kernel.build(rows).execute(rows).execute(rows));
            for (Part[] row : kernel.parts) {
                kernel.get(row[0].weights).get(row[1].weights);
            }
            assertExact(plain.state(), kernel.state(), "parts");
        }
    }

    static boolean staticFlag;
    static long staticTotal;
    char outerLetter;

    @Test
    void scalarsOfEveryTypeAndOwnerAreReadAtEachExecution() {
        long[] out = new long[8];
        class Reader extends Kernel {
            byte tiny;
            short little;
            float single;
            double real;
            volatile boolean flag;

            @Override
            public void run() {
                read(out);
            }

            void read(long[] into) {
                into[0] = tiny;
                into[1] = little;
                into[2] = outerLetter;
                into[3] = Float.floatToRawIntBits(single);
                into[4] = Double.doubleToRawLongBits(real);
                into[5] = flag ^ staticFlag ? 1 : flag ? 2 : 3;
                into[6] = staticTotal;
            }
        }
        Reader kernel = new Reader();
        for (int round = 0; round < 4; round++) {
            kernel.setExplicit(round >= 2);
            kernel.tiny = (byte) (100 * round);
            kernel.little = (short) (20_000 * round);
            outerLetter = (char) -round;
            kernel.single = -Float.MIN_VALUE * round;
            kernel.real = -1.0 / round;
            kernel.flag = round % 2 == 1;
            staticFlag = round >= 2;
            staticTotal = Long.MIN_VALUE - round;
            long[] expected = new long[8];
            kernel.read(expected);
            assertOnDevice(kernel.execute(1).get(out));
            assertExact(expected, out, "round " + round);
        }
    }

    @Test
    void countersMayBeSharedChosenPassedAndSetByTheHost() {
        AtomicInteger total = new AtomicInteger();
        AtomicInteger[][] grid = {{total, new AtomicInteger()}, {new AtomicInteger(), null}};
        int[][] plain = new int[2][3];
        Kernel kernel = new Kernel() {
            @Override
            public void run() {
                int i = getGlobalId();
                AtomicInteger[] row = grid[i & 1];
                bump(row[i >> 1 & 1] != null ? row[i >> 1 & 1] : total);
                atomicAdd(plain[i & 1], i % 3, 1);
            }

            private void bump(AtomicInteger counter) {
                counter.incrementAndGet();
                atomicAdd(counter, 2);
            }
        };
        kernel.execute(1200);
        grid[0][1].set(-900);
        assertOnDevice(kernel.execute(1200));
        assertExact("[[3600, 0], [1800, null]]", Arrays.deepToString(grid), "counters");
        assertExact(new int[][] {{400, 400, 400}, {400, 400, 400}}, plain, "plain");
    }
}
