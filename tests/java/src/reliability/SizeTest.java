package reliability;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.OpenCLDevice;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import stress.Tally;
import support.FreshJvm;

/** Ranges up to the largest int, and arrays of more bytes than an int can count. */
class SizeTest {
    private static final int MAX = Integer.MAX_VALUE;

    /** Counts how often each of the first and last ids occurs, and ids that are out of range. */
    static final class Ends extends Kernel {
        final int[] seen = new int[9];

        @Override
        public void run() {
            note(getGlobalId(), getGlobalSize());
        }

        void byGroups() {
            note(getGroupId() * getLocalSize() + getLocalId(), getNumGroups() * getLocalSize());
        }

        void byRows() {
            if (getGlobalId(0) == getGlobalSize(0) - 1) {
                note(getGlobalId(1), getGlobalSize(1));
            }
        }

        private void note(int id, int size) {
            if (id < 0 || id >= size) {
                atomicAdd(seen, 8, 1);
            } else if (id < 4 || id >= size - 4) {
                atomicAdd(seen, id < 4 ? id : id - size + 8, 1);
            }
        }

        void check(String entry, Range range, boolean onDevice) {
            Arrays.fill(seen, 0);
            assertEquals(onDevice, execute(entry, range).isRunningCL());
            assertArrayEquals(new int[] {1, 1, 1, 1, 1, 1, 1, 1, 0}, seen, range::toString);
        }
    }

    @Test
    void theLargestRangeEndsAtTheLargestId() {
        new Ends().check("run", Range.create(MAX), true);
    }

    @Test
    @Tag("long")
    @SuppressWarnings("deprecation")
    void hugeRangesOfEveryShape() {
        Ends kernel = new Ends();
        kernel.check("byGroups", Range.create(MAX - 255, 256), true);
        kernel.check("byRows", Range.create2D(65_537, 65_539), true);
        kernel.check("byRows", Range.create2D(1, MAX), true);
        kernel.setExecutionMode(Kernel.EXECUTION_MODE.JTP);
        kernel.check("run", Range.create(MAX), false);
    }

    @ParameterizedTest
    @Tag("long")
    @ValueSource(strings = {"shared", "copied", "explicit"})
    void hugeArrays(String route) {
        new FreshJvm().options("-Xmx8g", "-XX:+UseG1GC").environment("POCL_MEMORY_LIMIT", "16")
                .run(Huge.class, route).assertSuccess();
    }

    static final class Huge extends Kernel {
        long[] longs;
        byte[] bytes;
        long[][] longRows;
        byte[][] byteRows;

        @Override
        public void run() {
            longs[getGlobalId()] += getGlobalId();
        }

        void overBytes() {
            bytes[getGlobalId()] += (byte) (getGlobalId() % 127 + 1);
        }

        void atEndsOfLongRows() {
            longRows[getGlobalId()][longRows[getGlobalId()].length - 1] += getGlobalId() + 1;
        }

        void atEndsOfByteRows() {
            byteRows[getGlobalId()][byteRows[getGlobalId()].length - 1]++;
        }

        public static void main(String[] arguments) {
            assertTrue(OpenCLDevice.listDevices(null).get(0).getMaxMemAllocSize() > 3L << 30,
                    "the device has too little memory for this test");
            Tally.shareMemory(arguments[0].equals("shared"));
            boolean explicit = arguments[0].equals("explicit");
            create(explicit).checkLongs();
            create(explicit).checkBytes();
            if (explicit) { // otherwise rows take three times their size on the heap
                create(true).checkRows();
            }
        }

        private static Huge create(boolean explicit) {
            Huge kernel = new Huge();
            kernel.setExplicit(explicit);
            return kernel;
        }

        private void checkLongs() {
            longs = new long[300_000_000];
            assertOnDevice(execute(longs.length).execute(longs.length, 2).get(longs));
            for (int i = 0; i < longs.length; i++) {
                assertEquals(3L * i, longs[i]);
            }
            assertEquals("Index 300000000 out of bounds for length 300000000",
                    assertFailsWith(ArrayIndexOutOfBoundsException.class,
                        () -> execute(longs.length + 1)).getMessage());
            dispose();
        }

        private void checkBytes() {
            bytes = new byte[MAX - 2];
            assertOnDevice(execute("overBytes", Range.create(bytes.length)).get(bytes));
            for (int i = 0; i < bytes.length; i++) {
                assertEquals(i % 127 + 1, bytes[i]);
            }
            dispose();
        }

        /** Rows share one buffer, which an int indexes. Beyond that the pool takes over. */
        private void checkRows() {
            byteRows = new byte[3][800_000_000];
            assertFalse(execute("atEndsOfByteRows", Range.create(3)).isRunningCL());
            for (byte[] row : byteRows) {
                assertEquals(1, row[row.length - 1]);
            }
            byteRows = null;
            longRows = new long[3][90_000_000];
            assertOnDevice(execute("atEndsOfLongRows", Range.create(3)).get(longRows));
            for (int i = 0; i < 3; i++) {
                assertEquals(i + 1, longRows[i][longRows[i].length - 1]);
            }
            dispose();
        }
    }
}
