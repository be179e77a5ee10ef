package hazards;

import com.aparapi.Kernel;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import support.FreshJvm;

/**
 * Large arrays come and go while the heap shrinks and grows, so an old address comes back on new
 * pages. A registration that outlived the old ones would move their bytes.
 */
class HeapPagesReplacedTest {
    /** Without these, a collector keeps its pages for longer than the test runs. */
    private static final String[] EAGER_TO_SHRINK = {"-Xms8m", "-Xmx512m", "-Xmn4m",
        "-XX:MinHeapFreeRatio=1", "-XX:MaxHeapFreeRatio=2", "-XX:-ShrinkHeapInSteps",
        "-XX:+UseAdaptiveSizePolicyWithSystemGC", "-XX:+UnlockExperimentalVMOptions",
        "-XX:+IgnoreUnrecognizedVMOptions", "-XX:ZUncommitDelay=0",
        "-XX:ShenandoahUncommitDelay=0"};

    static final class Increment extends Kernel {
        private static final int SIZE = 1 << 22;

        int[] in, out;

        @Override
        public void run() {
            out[getGlobalId()] = in[getGlobalId()] + 1;
        }

        void repeat(int firstValue, int calls) {
            for (int value = firstValue; value < firstValue + calls; value++) {
                Arrays.fill(in, value);
                execute(SIZE);
                for (int i = 0; i < SIZE; i += 997) {
                    if (out[i] != value + 1) {
                        throw new AssertionError("expected " + (value + 1) + ", got " + out[i]);
                    }
                }
            }
        }

        /** In the first rounds the addresses settle, and too few calls are made to register. */
        public static void main(String[] args) throws InterruptedException {
            Increment kernel = new Increment();
            for (int round = 0; round < 9; round++) {
                kernel.in = new int[SIZE];
                kernel.out = new int[SIZE];
                kernel.repeat(10 * round, round < 4 ? 1 : 6);
                long committed = Runtime.getRuntime().totalMemory();
                kernel.in = kernel.out = null;
                kernel.dispose();
                shrinkTo(committed - Integer.BYTES * SIZE);
            }
        }

        /** Some collectors give pages back in the background. */
        private static void shrinkTo(long bytes) throws InterruptedException {
            System.gc();
            for (int tries = 0; Runtime.getRuntime().totalMemory() > bytes; tries++) {
                if (tries == 200) {
                    throw new AssertionError("the heap keeps its pages");
                }
                if (tries % 10 == 9) {
                    System.gc(); // on JDK 8 the heap shrinks a step at a time
                }
                Thread.sleep(50);
            }
            Thread.sleep(50); // G1 counts them as gone before they are
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"G1", "Parallel", "Serial", "Z", "Shenandoah"})
    void heapPagesReplaced(String collector) {
        new FreshJvm().options(EAGER_TO_SHRINK)
                .options("-XX:+Use" + collector + "GC", "-Dbc2cl.strict=true")
                .run(Increment.class).assertSuccess();
    }
}
