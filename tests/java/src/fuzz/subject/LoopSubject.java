package fuzz.subject;

import com.aparapi.Kernel;
import com.aparapi.Range;
import fuzz.subject.Launch.Extent;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The superclass of generated loop programs, which declare their own arrays and fill them with the
 * methods here. Each array has a seed, so that dropping one leaves the others as they were.
 */
public abstract class LoopSubject extends Kernel {
    /** Begins the name of each array whose elements are stored at most once in a pass. */
    public static final String STORED_ONCE = "out";

    public final Extent extent;
    public final int passes;
    /** One real number in so many is a NaN, an infinity or the like; or 0 for none. */
    private final int oddsOfEdge;

    protected LoopSubject(int width, int height, int depth, int passes, int oddsOfEdge) {
        extent = new Extent(width, height, depth);
        this.passes = passes;
        this.oddsOfEdge = oddsOfEdge;
    }

    /** Runs one work-item, given its global ids. */
    public abstract void work(int first, int second, int third);

    @Override
    public final void run() {
        work(getGlobalId(0), getGlobalId(1), getGlobalId(2));
    }

    public final Range range() {
        if (extent.depth() > 1) {
            return Range.create3D(extent.width(), extent.height(), extent.depth());
        }
        return extent.height() > 1 ? Range.create2D(extent.width(), extent.height())
                                   : Range.create(extent.width());
    }

    /** Their sizes differ widely, so that another order of additions gives other bits. */
    protected final double[] doubles(int seed, int length) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] values = new double[length];
        Arrays.setAll(values, i -> oddsOfEdge > 0 && random.nextInt(oddsOfEdge) == 0
                ? Edges.nextDouble(random)
                : Math.scalb(random.nextDouble() - 0.45, random.nextInt(-6, 5)));
        return values;
    }

    protected final float[] floats(int seed, int length) {
        double[] wide = doubles(seed, length);
        float[] values = new float[length];
        IntStream.range(0, length).forEach(i -> values[i] = (float) wide[i]);
        return values;
    }

    protected static long[] longs(int seed, int length) {
        return new SplittableRandom(seed).longs(length).toArray();
    }

    /** For half of the seeds they are small, so that there are ties and zeros. */
    protected static int[] ints(int seed, int length) {
        return seed % 2 == 0 ? between(-20, 20, seed, length)
                             : new SplittableRandom(seed).ints(length).toArray();
    }

    protected static short[] shorts(int seed, int length) {
        int[] wide = ints(seed, length);
        short[] values = new short[length];
        IntStream.range(0, length).forEach(i -> values[i] = (short) wide[i]);
        return values;
    }

    protected static byte[] bytes(int seed, int length) {
        byte[] values = new byte[length];
        new SplittableRandom(seed).nextBytes(values);
        return values;
    }

    /** Both ends are included. */
    protected static int[] between(int least, int most, int seed, int length) {
        return new SplittableRandom(seed).ints(length, least, most + 1).toArray();
    }

    /** Indices below the bound, but for a third that lie far outside any array. */
    protected static int[] links(int bound, int seed, int length) {
        return Arrays.stream(between(-bound / 2, bound - 1, seed, length))
                .map(index -> index < 0 ? index - (1 << 30) : index).toArray();
    }

    /** Lengths of rows: some are empty, many short, and a few the longest. */
    protected static int[] lengths(int longest, int seed, int rows) {
        SplittableRandom random = new SplittableRandom(seed);
        return IntStream.range(0, rows).map(row -> switch (random.nextInt(8)) {
            case 0, 1 -> 0;
            case 2 -> longest;
            case 3, 4 -> random.nextInt(longest + 1);
            default -> random.nextInt(Math.min(longest, 20) + 1);
        }).toArray();
    }

    /** Where each row begins if they lie end to end, and where the last ends. */
    protected static int[] starts(int[] lengths) {
        int[] starts = new int[lengths.length + 1];
        System.arraycopy(lengths, 0, starts, 1, lengths.length);
        Arrays.parallelPrefix(starts, Integer::sum);
        return starts;
    }

    protected static <T> T[] rows(T[] rows, IntFunction<T> row) {
        Arrays.setAll(rows, row);
        return rows;
    }
}
