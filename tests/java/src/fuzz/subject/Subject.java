package fuzz.subject;

import com.aparapi.Kernel;
import fuzz.subject.Model.Cell;
import fuzz.subject.Model.Circle;
import fuzz.subject.Model.Cube;
import fuzz.subject.Model.Failure;
import fuzz.subject.Model.Link;
import fuzz.subject.Model.Mode;
import fuzz.subject.Model.Pair;
import fuzz.subject.Model.Shape;
import fuzz.subject.Model.Square;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;

/**
 * The superclass of generated kernels: the host data that they work on. Programs are free of
 * races, because a work-item writes only its own element of an array whose name begins with "own".
 */
public abstract class Subject extends Kernel {
    /** The length of the arrays that all work-items read. */
    public static final int INPUTS = 64;

    protected static final int[] PRIMES = {2, 3, 5, 7, 11, 13, 17, 19};

    /**
     * Which program to run. In a scalar it would tell the range analysis which code is reached, and
     * each program would get a build of its own.
     */
    public final int[] chosen = new int[1];

    // Read by every work-item.
    public int low;
    public int high;
    public int step;
    public int huge;
    public final boolean[] booleans = new boolean[INPUTS];
    public final byte[] bytes = new byte[INPUTS];
    public final short[] shorts = new short[INPUTS];
    public final char[] chars = new char[INPUTS];
    public final int[] ints = new int[INPUTS];
    public final long[] longs = new long[INPUTS];
    public final float[] floats = new float[INPUTS];
    public final double[] doubles = new double[INPUTS];
    public final Pair[] pairs = new Pair[INPUTS];
    public final Shape[] shapes = new Shape[INPUTS];
    public final Mode[] modes = new Mode[INPUTS];
    public final Link[] links = new Link[INPUTS];
    /** Rows 0 to 3 have at least four elements; among the rest are null, empty and shared ones. */
    public final int[][] table = new int[8][];
    public Shape hostShape;
    public IntUnaryOperator hostOperator;
    public int[] swept;

    // Each work-item starts with the host's value of these, and has a copy to itself.
    public long trace;
    public int intField;
    public float floatField;

    @Local
    protected final int[] tile = new int[16];

    // Written.
    public int[] spread;
    public final long[] ownTraces = new long[INPUTS];
    public final boolean[] ownBooleans = new boolean[INPUTS];
    public final byte[] ownBytes = new byte[INPUTS];
    public final short[] ownShorts = new short[INPUTS];
    public final char[] ownChars = new char[INPUTS];
    public final int[] ownInts = new int[INPUTS];
    public final long[] ownLongs = new long[INPUTS];
    public final float[] ownFloats = new float[INPUTS];
    public final double[] ownDoubles = new double[INPUTS];
    public final int[][] ownRows = new int[INPUTS][];
    public final Cell[] ownCells = new Cell[INPUTS];
    public final Pair[] ownPairs = new Pair[INPUTS];
    public final Mode[] ownModes = new Mode[INPUTS];

    /** Runs the chosen program as one work-item. */
    protected abstract void work(int id, int size);

    @Override
    public final void run() {
        work(getGlobalId(), getGlobalSize());
    }

    /** Runs one work-item as a plain call, with none of bc2cl taking part. */
    public final void runOnJvm(int id, int size) {
        resetFields();
        work(id, size);
    }

    /** Gives every field the value that it has before this launch. */
    public final void fill(Launch launch) {
        SplittableRandom random = new SplittableRandom(launch.seed());
        low = launch.low();
        high = launch.high();
        step = launch.step();
        huge = launch.huge();
        swept = random.ints(launch.length()).toArray();
        spread = random.ints(launch.length()).toArray();
        resetFields();
        Arrays.fill(ownTraces, 0);
        for (int i = 0; i < INPUTS; i++) {
            fillPrimitives(i, random);
            fillObjects(i, random);
        }
        Arrays.setAll(table, row -> random.ints(row < 4 ? 4 + row : 2).toArray());
        table[4] = null;
        table[5] = new int[0];
        table[6] = table[1];
        hostShape = shape(random);
        int factor = random.nextInt();
        hostOperator = value -> value * factor + 1;
    }

    private void resetFields() {
        trace = 1;
        intField = high;
        floatField = low;
    }

    private void fillPrimitives(int i, SplittableRandom random) {
        booleans[i] = ownBooleans[i] = random.nextBoolean();
        bytes[i] = ownBytes[i] = (byte) Edges.nextInt(random);
        shorts[i] = ownShorts[i] = (short) Edges.nextInt(random);
        chars[i] = ownChars[i] = (char) Edges.nextInt(random);
        ints[i] = ownInts[i] = Edges.nextInt(random);
        longs[i] = ownLongs[i] = Edges.nextLong(random);
        floats[i] = ownFloats[i] = Edges.nextFloat(random);
        doubles[i] = ownDoubles[i] = Edges.nextDouble(random);
        ownRows[i] = random.ints(random.nextInt(4, 8)).toArray();
    }

    private void fillObjects(int i, SplittableRandom random) {
        pairs[i] = ownPairs[i] = new Pair(Edges.nextInt(random), Edges.nextFloat(random));
        shapes[i] = shape(random);
        modes[i] = ownModes[i] = Mode.values()[random.nextInt(3)];
        links[i] = new Link(random.nextInt(), i < 4 ? null : links[random.nextInt(i)]);
        ownCells[i] = new Cell(Edges.nextInt(random));
    }

    private static Shape shape(SplittableRandom random) {
        int side = Edges.nextInt(random);
        return switch (random.nextInt(3)) {
            case 0 -> new Circle(side);
            case 1 -> new Square(side);
            default -> new Cube(side, Edges.nextLong(random));
        };
    }

    /** Folds a value into the trace, so that any change of it changes the result. */
    protected final void note(long value) {
        trace = trace * 31 + value;
    }

    protected final void noteThrown(RuntimeException thrown) {
        note(thrown instanceof ArrayIndexOutOfBoundsException  ? 1
                : thrown instanceof ArithmeticException        ? 2
                : thrown instanceof NullPointerException       ? 3
                : thrown instanceof ClassCastException         ? 4
                : thrown instanceof NegativeArraySizeException ? 5
                : thrown instanceof Failure                    ? 6
                : thrown instanceof IllegalArgumentException   ? 7
                                                               : 8);
    }
}
