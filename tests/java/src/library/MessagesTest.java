package library;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static support.KernelAssertions.assertFailsWith;
import static support.KernelAssertions.assertOnDevice;

import com.aparapi.Kernel;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What the library throws has the JVM's class and message. */
class MessagesTest {
    private static final class Failing extends Kernel {
        private static final int KINDS = 12;
        private final int[] ints = {Integer.MAX_VALUE, 0};
        private final long[] out = new long[1];
        private final int[] kind = new int[1];
        private int[] absent;
        @Override
        public void run() {
            switch (kind[0]) {
                case 0:
                    out[0] = Math.addExact(ints[0], ints[0]);
                    break;
                case 1:
                    out[0] = Math.multiplyExact(Long.MAX_VALUE, ints[0]);
                    break;
                case 2:
                    out[0] = Math.absExact(ints[0] + 1);
                    break;
                case 3:
                    out[0] = Integer.divideUnsigned(1, ints[1]);
                    break;
                case 4:
                    out[0] = Objects.checkIndex(ints[0], 3);
                    break;
                case 5:
                    Objects.requireNonNull(absent, "absent");
                    break;
                case 6:
                    Arrays.fill(ints, 0, 5, 0);
                    break;
                case 7:
                    Arrays.fill(ints, 2, ints[1], 0);
                    break;
                case 8:
                    System.arraycopy(ints, 1, ints, 0, ints.length);
                    break;
                case 9:
                    System.arraycopy(ints, 0, ints, ints[1] - 1, 1);
                    break;
                case 10:
                    System.arraycopy(ints, 0, ints, 0, ints[1] - 4);
                    break;
                case 11:
                    out[0] = new Random(1).nextInt(ints[1]);
                    break;
                default:
                    out[0] = getGlobalId(kind[0]);
            }
        }
    }

    @Test
    void exceptionsMatchTheJvm() {
        Failing kernel = new Failing();
        try {
            for (int kind = 0; kind < Failing.KINDS; kind++) {
                kernel.kind[0] = kind;
                RuntimeException expected = assertThrows(RuntimeException.class, kernel::run);
                RuntimeException actual =
                        assertFailsWith(expected.getClass(), () -> kernel.execute(1));
                assertOnDevice(kernel);
                assertEquals(expected.toString(), actual.toString());
            }
            kernel.kind[0] = Failing.KINDS;
            assertFailsWith(ArrayIndexOutOfBoundsException.class, () -> kernel.execute(1));
        } finally {
            kernel.dispose();
        }
    }
}
