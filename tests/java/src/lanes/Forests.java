package lanes;

import static support.KernelAssertions.assertExact;

import bc2cl.Parallel;
import java.util.Random;
import java.util.stream.IntStream;

/** Small decision trees, whose hundreds of loads under masks would take a driver long to build. */
final class Forests {
    private static final int COUNT = 20_003;
    private static final int FEATURES = 20;

    private Forests() {
    }

    /** Once it is inlined, the feature and the threshold are constants. */
    private static boolean goesLeft(int[] x, int i, int node) {
        return x[i + node * 7 % FEATURES] < node * 37 % 200 + 28;
    }

    private static double twig(int[] x, int i, int node) {
        return goesLeft(x, i, node) ? goesLeft(x, i, node + 1) ? 0.25 : 1.5
                : goesLeft(x, i, node + 2) ? node : -3;
    }

    private static double tree(int[] x, int i, int node) {
        return goesLeft(x, i, node)
                ? goesLeft(x, i, node + 1) ? twig(x, i, node + 2) : twig(x, i, node + 5)
                : goesLeft(x, i, node + 8) ? twig(x, i, node + 9) : twig(x, i, node + 12);
    }

    private static double grove(int[] x, int i, int node) {
        return tree(x, i, node) + tree(x, i, node + 17) + tree(x, i, node + 34);
    }

    private static double forest(int[] x, int i) {
        return grove(x, i, 0) + grove(x, i, 51) + grove(x, i, 102);
    }

    public static void main(String[] arguments) {
        int[] x = new Random(1).ints(COUNT + FEATURES, 0, 256).toArray();
        double[] expected = IntStream.range(0, COUNT).mapToDouble(i -> forest(x, i)).toArray();
        double[] out = new double[COUNT];
        Parallel.forEach(COUNT, i -> out[i] = forest(x, i));
        assertExact(expected, out, "out");

        // These indices come from data, so each load keeps its check and cannot leave its branch.
        int[] offset = {0};
        double[] checked = new double[COUNT];
        Parallel.forEach(COUNT, i -> checked[i] = forest(x, i + offset[0]));
        assertExact(expected, checked, "checked");
    }
}
