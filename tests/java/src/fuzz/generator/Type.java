package fuzz.generator;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** The types of variables and expressions. */
enum Type {
    BOOLEAN("boolean", Feature.CORE, "true", "$ ? 1 : 0"),
    BYTE("byte", Feature.NARROW, "((byte) 1)", "$"),
    SHORT("short", Feature.NARROW, "((short) 1)", "$"),
    CHAR("char", Feature.NARROW, "'a'", "$"),
    INT("int", Feature.CORE, "1", "$"),
    LONG("long", Feature.LONGS, "1L", "$"),
    FLOAT("float", Feature.FLOATS, "1f", "Float.floatToIntBits($)"),
    DOUBLE("double", Feature.FLOATS, "1.0", "Double.doubleToLongBits($)"),
    /** An array that no other work-item uses. */
    INTS("int[]", Feature.ARRAYS, "(new int[4])", "$[0] + 3 * $[1] + 5 * $[$.length - 1]"),
    /** An array that is only read, since other work-items may use it. */
    VIEW("int[]", Feature.ARRAYS, "PRIMES", "$[2] + $.length"),
    BYTES("byte[]", Feature.ARRAYS, "(new byte[4])", "$[0] + 3 * $[3]"),
    DOUBLES("double[]", Feature.ARRAYS, "(new double[4])", "Double.doubleToLongBits($[1])"),
    GRID("int[][]", Feature.GRIDS, "(new int[4][4])", "$[0][1] + 3 * $[3][0]"),
    PAIR("Pair", Feature.RECORDS, "new Pair(1, 1f)", "$.hashCode()"),
    PAIRS("Pair[]", Feature.GRIDS, "(new Pair[4])", "$[1] == null ? 0 : $[1].key()"),
    SPAN("Span", Feature.RECORDS, "new Span(new Pair(1, 1f), new Pair(0, 2f), 3)",
            "$.from().key() + $.mark()"),
    CELL("Cell", Feature.OBJECTS, "new Cell(1)", "$.count + 3 * $.tag"),
    HOLDER("Holder", Feature.OBJECTS, "new Holder(new Cell(2), new int[4])",
            "$.cell.count + 3 * $.items[1]"),
    SHAPE("Shape", Feature.VIRTUAL, "((Shape) new Circle(1))", "$.measure(3)"),
    MODE("Mode", Feature.ENUMS, "Mode.LOW", "$.ordinal()"),
    BOX("Integer", Feature.BOXES, "Integer.valueOf(1)", "$.intValue()"),
    OPERATOR("IntUnaryOperator", Feature.LAMBDAS, "((IntUnaryOperator) Math::abs)",
            "$.applyAsInt(-3)"),
    STRING("String", Feature.STRINGS, "\"a\"", "$.hashCode()"),
    BUILDER("StringBuilder", Feature.BUILDERS, "new StringBuilder()", "Texts.digest($)"),
    /** A list that is only read, since other work-items may use it. */
    SERIES("List<Integer>", Feature.HOST_COLLECTIONS, "SQUARES", "Containers.digest($)"),
    LIST("ArrayList<Integer>", Feature.LISTS, "new ArrayList<Integer>()", "Containers.digest($)"),
    DEQUE("ArrayDeque<Integer>", Feature.DEQUES, "new ArrayDeque<Integer>()",
            "Containers.digest($)"),
    QUEUE("PriorityQueue<Integer>", Feature.QUEUES, "new PriorityQueue<Integer>()",
            "Containers.digest($)"),
    BITS("BitSet", Feature.BITS, "new BitSet()", "$.hashCode()"),
    MAP("HashMap<Integer, Integer>", Feature.MAPS, "new HashMap<Integer, Integer>()",
            "Containers.digest($)"),
    LISTS("ArrayList<ArrayList<Integer>>", Feature.LISTS_OF_LISTS,
            "new ArrayList<ArrayList<Integer>>()", "$.hashCode()"),
    GROUPS("HashMap<Integer, ArrayList<Integer>>", Feature.MAPS_OF_LISTS,
            "new HashMap<Integer, ArrayList<Integer>>()", "$.hashCode()"),
    /** An array of any length but 0. */
    ROW("long[]", Feature.SIZED, "(new long[1])", "Arrays.hashCode($)"),
    ROWS("long[][]", Feature.JAGGED, "(new long[1][1])", "Containers.digest($)"),
    BRANCH("Branch", Feature.TREES, "new Branch(1, null, null)", "$.walk(0x5a4)");

    final String java;
    final Feature feature;
    /** What the shrinker tries in place of any expression of the type. */
    final String simplest;
    private final String digest;

    Type(String java, Feature feature, String simplest, String digest) {
        this.java = java;
        this.feature = feature;
        this.simplest = simplest;
        this.digest = digest;
    }

    /** The grammar's name for an expression of this type. */
    String symbol() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The grammar's name for something of this type that can be assigned. */
    String place() {
        return symbol() + "Place";
    }

    /** An integral expression that depends on a variable's value. */
    String digest(String variable) {
        return digest.replace("$", variable);
    }

    /** Without STORAGE a kernel makes nothing mutable, and has only what the host gives it. */
    boolean isAvailable(Set<Feature> features) {
        return features.contains(feature) && (features.contains(Feature.STORAGE) || !isMutable()
                || (this == INTS || this == CELL)
                        && features.containsAll(Set.of(Feature.INSTANCE, Feature.HOST)));
    }

    boolean isMutable() {
        return EnumSet.of(INTS, BYTES, DOUBLES, GRID, PAIRS, CELL, HOLDER).contains(this)
                || feature.isOfHeap() && this != STRING && this != SERIES;
    }

    /** The JVM gives a lambda no identity to compare, and a device's builder is of its own make. */
    boolean canReachHost() {
        return !isPrimitive() && this != OPERATOR && this != BUILDER;
    }

    boolean isPrimitive() {
        return compareTo(DOUBLE) <= 0;
    }
}
