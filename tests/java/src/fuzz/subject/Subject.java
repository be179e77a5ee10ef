package fuzz.subject;

import bc2cl.Scope;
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
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.LongStream;

/**
 * The superclass of generated kernels: the host data that they work on. Programs are free of
 * races, because a work-item writes only its own element of an array whose name begins with "own",
 * and each total is changed by one kind of atomic, whose order does not matter.
 */
public abstract class Subject extends Kernel {
    /** Arrays have an element for each work-item, and at least so many. */
    private static final int FEWEST_INPUTS = 64;
    private static final int STORES_AN_ITEM = 8;
    private static final int RESULTS_AN_ITEM = 4;
    /** Enough elements or objects to outgrow the room that a work-item has at first. */
    private static final int LARGE_SIZE = 6000;

    protected static final int[] PRIMES = {2, 3, 5, 7, 11, 13, 17, 19};
    protected static final List<Integer> SQUARES = new ArrayList<>(List.of(0, 1, 4, 9, 16));

    /**
     * Which program to run. In a scalar it would tell the range analysis which code is reached, and
     * each program would get a build of its own.
     */
    public final int[] chosen = new int[1];
    /** How often {@link #isRare} holds. It is an array for the same reason. */
    public final int[] odds = new int[1];

    // Read by every work-item.
    public int low;
    public int high;
    public int step;
    public int huge;
    /** The highest index of the inputs. */
    public int last;
    public boolean[] booleans;
    public byte[] bytes;
    public short[] shorts;
    public char[] chars;
    public int[] ints;
    public long[] longs;
    public float[] floats;
    public double[] doubles;
    public Pair[] pairs;
    public Shape[] shapes;
    public Mode[] modes;
    public Link[] links;
    /** Rows 0 to 3 have at least four elements; among the rest are null, empty and shared ones. */
    public final int[][] table = new int[8][];
    public Shape hostShape;
    public IntUnaryOperator hostOperator;
    public int[] swept;
    /** From 0 to 20, which no analysis knows. */
    public int[] sizes;
    /** For a few work-items or for many, these are large. */
    public int[] largeSizes;
    public String[] words;
    public List<Integer>[] lists;
    public Map<Integer, Integer> hostMap;
    public Set<Integer> hostSet;
    public BitSet hostBits;
    public Map<String, Integer> countsByWord;
    /** Its keys are 0 to 7. */
    public Map<Integer, List<Integer>> listsByKey;

    // Each work-item starts with the host's value of these, and has a copy to itself.
    public long trace;
    public int intField;
    public float floatField;

    @Local
    protected final int[] tile = new int[16];

    // Written.
    public int[] spread;
    /** For each pass and work-item. */
    public long[] ownTraces;
    public long[] ownNotes;
    public boolean[] ownBooleans;
    public byte[] ownBytes;
    public short[] ownShorts;
    public char[] ownChars;
    public int[] ownInts;
    public long[] ownLongs;
    public float[] ownFloats;
    public double[] ownDoubles;
    public int[][] ownRows;
    public Cell[] ownCells;
    public Pair[] ownPairs;
    public Mode[] ownModes;
    public int[] ownCounts;
    /** Several for each work-item, which no program reads. */
    public long[] ownStores;
    public String[] ownWords;
    public ArrayList<Integer>[] ownLists;
    public HashMap<Integer, Integer>[] ownMaps;
    public long[][] ownLongRows;
    public long[][][] ownJagged;
    public Branch[] ownBranches;
    /** Several for each work-item, which no program reads. */
    public Object[] ownResults;

    // Changed by all work-items.
    public final int[] sums = new int[16];
    public final AtomicInteger[] counters = new AtomicInteger[4];
    public final AtomicInteger least = new AtomicInteger();
    public final AtomicInteger most = new AtomicInteger();
    public final AtomicInteger parity = new AtomicInteger();

    /** Of several calls at once, this runs the work-items whose ids add up to this remainder. */
    private int call;
    private int calls;

    /** Runs the chosen program as one work-item. */
    protected abstract void work(int id, int size, int x, int y, int z, int pass);

    @Override
    public final void run() {
        int x = getGlobalId(0);
        int y = getGlobalId(1);
        int z = getGlobalId(2);
        runItem((z * getGlobalSize(1) + y) * getGlobalSize(0) + x,
                getGlobalSize(0) * getGlobalSize(1) * getGlobalSize(2), x, y, z, getPassId());
    }

    /** The entry method of a kernel that {@link #part} gave. */
    public final void runPart() {
        if ((getGlobalId(0) + getGlobalId(1) + getGlobalId(2)) % calls == call) {
            run();
        }
    }

    /** A kernel on the same data, for one of so many calls. */
    public final Subject part(int number, int count) {
        Subject part = (Subject) clone();
        part.call = number;
        part.calls = count;
        return part;
    }

    /** Keeps the arrays in which each work-item has its own elements. */
    public final Scope keepOwnArrays() {
        return Scope.keep(ownTraces, ownNotes, ownBooleans, ownBytes, ownShorts, ownChars, ownInts,
                ownLongs, ownFloats, ownDoubles, ownRows, ownCells, ownCounts, ownStores, spread);
    }

    /** Runs one work-item as a plain call, with none of bc2cl taking part. */
    public final void runOnJvm(int id, Launch.Extent extent, int pass) {
        resetFields();
        int row = id / extent.width();
        runItem(id, extent.size(), id % extent.width(), row % extent.height(),
                row / extent.height(), pass);
    }

    private void runItem(int id, int size, int x, int y, int z, int pass) {
        work(id, size, x, y, z, pass);
        ownTraces[pass * size + id] = trace(id);
    }

    /** Gives every field the value that it has before this launch of the chosen program. */
    public final void fill(Launch launch, int program, int oddsOfExits)
            throws IllegalAccessException {
        chosen[0] = program;
        odds[0] = oddsOfExits;
        SplittableRandom random = new SplittableRandom(launch.seed());
        low = launch.low();
        high = launch.high();
        step = launch.step();
        huge = launch.huge();
        last = Math.max(launch.size(), FEWEST_INPUTS) - 1;
        makeArrays();
        swept = random.ints(launch.length()).toArray();
        spread = random.ints(launch.length()).toArray();
        resetFields();
        ownTraces = new long[launch.passes() * launch.size()];
        ownStores = LongStream.range(0, STORES_AN_ITEM * launch.size()).toArray();
        resetTotals(random);
        for (int i = 0; i <= last; i++) {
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
        if (launch.usesHeap()) {
            fillHeap(random);
        }
    }

    private void fillHeap(SplittableRandom random) {
        int oddsOfLarge = random.nextBoolean() ? 3 : 16;
        for (int i = 0; i <= last; i++) {
            sizes[i] = random.nextInt(21);
            largeSizes[i] =
                    random.nextInt(oddsOfLarge) == 0 ? random.nextInt(LARGE_SIZE) : sizes[i];
            words[i] = ownWords[i] = Texts.next(random);
            lists[i] = Containers.nextList(random);
            ownLists[i] = new ArrayList<>(lists[i]);
            ownMaps[i] = Containers.fill(new HashMap<>(), random.nextInt(4), random.nextInt());
            ownLongRows[i] = random.longs(random.nextInt(1, 5)).toArray();
            ownJagged[i] = new long[][] {random.longs(2).toArray(), ownLongRows[i]};
            ownBranches[i] = Branch.grow(random.nextInt(4), new Branch(i, null, null));
        }
        ownResults = new Object[RESULTS_AN_ITEM * (last + 1)];
        hostMap = Containers.nextMap(random);
        Set<Integer> keys = Containers.nextMap(random).keySet();
        hostSet = random.nextBoolean() ? new HashSet<>(keys) : new TreeSet<>(keys);
        hostBits = BitSet.valueOf(random.longs(3).toArray());
        countsByWord = new HashMap<>();
        listsByKey = new HashMap<>();
        for (int i = 0; i < 8; i++) {
            countsByWord.put(words[i], i);
            listsByKey.put(i, lists[i]);
        }
    }

    private void makeArrays() throws IllegalAccessException {
        for (Field field : Subject.class.getFields()) {
            Class<?> element = field.getType().getComponentType();
            if (element != null && !Modifier.isFinal(field.getModifiers())) {
                field.set(this, Array.newInstance(element, last + 1));
            }
        }
    }

    private void resetTotals(SplittableRandom random) {
        Arrays.setAll(sums, i -> Edges.nextInt(random));
        Arrays.setAll(counters, i -> new AtomicInteger(Edges.nextInt(random)));
        least.set(Integer.MAX_VALUE);
        most.set(-1);
        parity.set(random.nextInt());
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
        links[i] = new Link(random.nextInt(),
                i < 4 ? null : links[random.nextInt(Math.min(i, FEWEST_INPUTS))]);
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
    protected void note(int id, long value) {
        trace = trace * 31 + value;
    }

    protected long trace(int id) {
        return trace;
    }

    protected final void store(int id, int slot, long value) {
        ownStores[STORES_AN_ITEM * id + (slot & STORES_AN_ITEM - 1)] = value;
    }

    protected final void publish(int id, int slot, Object result) {
        ownResults[RESULTS_AN_ITEM * id + (slot & RESULTS_AN_ITEM - 1)] = result;
    }

    /** A hash of the arguments decides, so that no analysis can. */
    protected final boolean isRare(int id, int value) {
        int mixed = (id + 1) * 0x9E3779B9 + value * 0x7FEB352D + chosen[0];
        return ((mixed ^ mixed >>> 15) * 0x85EBCA6B >>> 12 & Launch.CERTAIN - 1) < odds[0];
    }

    protected final void noteThrown(int id, RuntimeException thrown) {
        note(id, thrown instanceof ArrayIndexOutOfBoundsException ? 1
                : thrown instanceof ArithmeticException           ? 2
                : thrown instanceof NullPointerException          ? 3
                : thrown instanceof ClassCastException            ? 4
                : thrown instanceof NegativeArraySizeException    ? 5
                : thrown instanceof Failure                       ? 6
                : thrown instanceof IllegalArgumentException      ? 7
                                                                  : 8);
    }
}
