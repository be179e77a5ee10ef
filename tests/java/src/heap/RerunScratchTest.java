package heap;

import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Parallel;
import bc2cl.Scope;
import com.aparapi.device.JavaDevice;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import support.FreshJvm;

/** A step's scratch may leave the device between its launch and that of the items that ran out. */
class RerunScratchTest {
    @Test
    void theResultsOfTheFirstLaunchAreSentBack() {
        String output = new FreshJvm()
                .options("-Dbc2cl.strict=true", "-Dbc2cl.copies=true", "-Dbc2cl.explain=true")
                .run(Interrupted.class).assertSuccess();
        assertTrue(output.contains("a task ran in between") && output.contains("right: true"),
                output);
    }

    /** The explanation of the rerun comes at just that moment. */
    @SuppressWarnings("try")
    static final class Interrupted extends PrintStream {
        private Interrupted() {
            super(System.err);
        }

        @Override
        public void print(Object text) {
            if (text.toString().contains("ran again with more room")) {
                Parallel.async(() -> {
                    try (Scope scope = Scope.on(JavaDevice.SEQUENTIAL)) {
                        Parallel.forEach(1, i -> System.out.println("a task ran in between"));
                    }
                }).join();
            }
        }

        private static int depthOf(int depth) {
            return depth == 0 ? 0 : 1 + depthOf(depth - 1) * (depth > 0 ? 1 : 2);
        }

        public static void main(String[] arguments) {
            System.setErr(new Interrupted());
            int[] depths = IntStream.range(0, 2000).map(i -> i % 4 == 0 ? 400 : i % 7).toArray();
            int[] expected = IntStream.range(0, depths.length).boxed()
                    .sorted(Comparator.comparing(i -> depths[i])).mapToInt(i -> i).toArray();
            int[] order = new int[depths.length];
            Parallel.ints(depths.length, i -> depthOf(depths[i])).argSort(order);
            System.out.println("right: " + Arrays.equals(expected, order));
        }
    }
}
