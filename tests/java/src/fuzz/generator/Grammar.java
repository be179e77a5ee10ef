package fuzz.generator;

import static fuzz.generator.Feature.ARRAYS;
import static fuzz.generator.Feature.ATOMICS;
import static fuzz.generator.Feature.ATOMIC_RESULTS;
import static fuzz.generator.Feature.EFFECTS;
import static fuzz.generator.Feature.EXITS;
import static fuzz.generator.Feature.FAULTS;
import static fuzz.generator.Feature.HOST;
import static fuzz.generator.Feature.INSTANCE;
import static fuzz.generator.Feature.LIBRARY;
import static fuzz.generator.Feature.LONGS;
import static fuzz.generator.Feature.OBJECTS;
import static fuzz.generator.Feature.POSITION;
import static fuzz.generator.Feature.RECORDS;
import static fuzz.generator.Feature.RECURSION;
import static fuzz.generator.Feature.STORAGE;
import static fuzz.generator.Feature.STRICT;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The forms of expressions and simple statements, as a weighted table. In a form, {@code <name>}
 * stands for any form of that symbol. Without the feature FAULTS nothing throws: references are
 * not null, and arrays have at least four elements.
 */
final class Grammar {
    static final Pattern SYMBOL = Pattern.compile("<([a-z][a-zA-Z]*)>");
    private static final Map<String, List<Rule>> RULES = new HashMap<>();

    /** One form, with the symbols in it and the features that it needs besides theirs. */
    record Rule(String form, double weight, List<String> symbols, Set<Feature> features) {
        boolean isAlias() {
            return SYMBOL.matcher(form).matches();
        }

        boolean isCostly() {
            return features.contains(Feature.COSTLY);
        }
    }

    static {
        for (Type type : Type.values()) {
            everyType(type);
        }
        operators();
        library();
        strictMath();
        arrays();
        values();
        objects();
        atomics();
        faults();
        exits();
        HeapGrammar.addAll();
    }

    private Grammar() {
    }

    static List<Rule> rules(String symbol) {
        return RULES.getOrDefault(symbol, List.of());
    }

    /** Adds forms, separated by " ; ", that share the weight. */
    static void add(String symbol, double weight, String forms, Feature... features) {
        String[] each = forms.split(" ; ");
        for (String form : each) {
            List<String> symbols = SYMBOL.matcher(form).results().map(m -> m.group(1)).toList();
            RULES.computeIfAbsent(symbol, key -> new ArrayList<>())
                    .add(new Rule(form, weight / each.length, symbols, Set.of(features)));
        }
    }

    /** Adds forms for each of some symbols, with "T" standing for it and "Ts" for its arrays. */
    private static void addEach(String symbols, double weight, String forms, Feature... features) {
        for (String symbol : symbols.split(" ")) {
            String capital = Character.toUpperCase(symbol.charAt(0)) + symbol.substring(1);
            String stem = symbol.replace("Place", "");
            add(symbol, weight,
                    forms.replace("ownTs", "own" + capital.replace("Place", "") + "s")
                            .replaceAll("\\bT(?=s\\b|Place\\b|\\b)", stem),
                    features);
        }
    }

    private static void everyType(Type type) {
        String symbol = type.symbol();
        addEach(symbol, 2, "(<boolean> ? <T> : <T>)");
        addEach(symbol, 0.3, "(switch (<int> & 3) { case 0, 2 -> <T>; default -> <T>; })");
        addEach(symbol, 1, "(<TPlace> = <T>)", EFFECTS);
        add(Node.STATEMENT, 3, "<" + type.place() + "> = <" + symbol + ">;");
        if (type.isPrimitive()) {
            addEach(symbol, 4, "Ts[id] ; Ts[last - id] ; Ts[id] ; Ts[<int> & 63]", INSTANCE);
            addEach(symbol, 2, "Ts[x] ; Ts[y + (<int> & 3)] ; Ts[z + pass]", POSITION);
            addEach(symbol, 1, "<TPlace>");
            addEach(type.place(), 1, "ownTs[id]", INSTANCE, HOST);
            add(Node.STATEMENT, 1, "note(id, " + type.digest("<" + symbol + ">") + ");", INSTANCE);
        } else if (type.isMutable()) {
            add(symbol, 0.5, type.simplest, STORAGE);
        } else {
            add(symbol, 0.5, type.simplest);
        }
    }

    private static void operators() {
        add("integral", 3, "<byte> ; <short> ; <char> ; <int> ; <int> ; <long>");
        add("number", 3, "<integral>");
        add("number", 3, "<float> ; <double>");
        add("int", 3, "id ; low ; high ; intField", INSTANCE);
        add("int", 2, "x ; y ; z ; pass", POSITION);
        add("intPlace", 1, "intField", INSTANCE, STORAGE);
        add("floatPlace", 1, "floatField", INSTANCE, STORAGE);
        add("int", 4, "(<byte> + <char>) ; (<short> * <byte>) ; (<char> >> <int>) ; (- <byte>)");
        addEach("byte short char int long float double", 4, "((T) <number>)");
        addEach("int long float double", 9, "(<T> + <T>) ; (<T> - <T>) ; (<T> * <T>) ; (- <T>)");
        addEach("int long", 4, "(<T> & <T>) ; (<T> | <T>) ; (<T> ^ <T>) ; (~<T>)");
        addEach("int long", 4, "(<T> << <integral>) ; (<T> >> <integral>) ; (<T> >>> <integral>)");
        addEach("int long", 2, "(<T> / (<T> | 1)) ; (<T> % (<T> | 1)) ; (<T> / 8) ; (<T> % 5)");
        addEach("float double", 4, "(<T> / <T>) ; (<T> * <T> + <T>) ; (<T> + <int>)");
        addEach("float double", 0.3, "(<T> % <T>)");
        for (String comparison : List.of("<", "<=", ">", ">=", "==", "!=")) {
            add("boolean", 2, "(<int> # <int>) ; (<number> # <number>)".replace("#", comparison));
        }
        add("boolean", 4, "((<int> & 1) == 0) ; (!<boolean>)");
        add("boolean", 4, "(<boolean> && <boolean>) ; (<boolean> || <boolean>)");
        add("boolean", 1, "(<boolean> ^ <boolean>) ; (<boolean> & <boolean>)");
        for (String type : List.of("byte", "short", "char", "int", "long", "float", "double")) {
            String updates = "<TPlace>++ ; --<TPlace> ; <TPlace> += <T> ; <TPlace> *= <number>";
            if (!type.equals("float") && !type.equals("double")) {
                updates += " ; <TPlace> >>>= <int> ; <TPlace> ^= <integral>";
            }
            for (String update : updates.replace("T", type).split(" ; ")) {
                add(type, 0.5, "(" + update + ")", EFFECTS);
                add(Node.STATEMENT, 0.8, update + ";");
            }
        }
    }

    /** Only functions that have one right answer. */
    private static void library() {
        addEach("int long float double", 4,
                "Math.min(<T>, <T>) ; Math.max(<T>, <T>) ; Math.abs(<T>)", LIBRARY);
        addEach("int long", 1, "Math.floorMod(<T>, <T> | 1) ; Math.floorDiv(<T>, <T> | 1)",
                LIBRARY);
        add("int", 5, "Integer.bitCount(<int>) ; Integer.rotateLeft(<int>, <int>) ; "
                + "Integer.numberOfLeadingZeros(<int>) ; Long.numberOfTrailingZeros(<long>) ; "
                + "Integer.reverse(<int>) ; Integer.compareUnsigned(<int>, <int>) ; "
                + "Long.signum(<long>) ; Float.compare(<float>, <float>) ; Math.round(<float>) ; "
                + "Float.floatToIntBits(<float>) ; Integer.highestOneBit(<int>)", LIBRARY);
        add("long", 4, "Math.round(<double>) ; Long.reverseBytes(<long>) ; "
                + "Math.multiplyHigh(<long>, <long>) ; Long.rotateRight(<long>, <int>) ; "
                + "Long.divideUnsigned(<long>, <long> | 1)", LIBRARY);
        add("float", 3, "Float.intBitsToFloat(<int>) ; Math.signum(<float>) ; "
                + "((float) Math.sqrt(<float>)) ; Math.fma(<float>, <float>, <float>)", LIBRARY);
        add("double", 4, "Math.sqrt(<double>) ; Math.floor(<double>) ; Math.ceil(<double>) ; "
                + "Math.rint(<double>) ; Double.longBitsToDouble(<long>)", LIBRARY);
        add("boolean", 1, "Float.isNaN(<float>) ; Double.isInfinite(<double>)", LIBRARY);
    }

    /** As a hash code, every bit of a result counts, even in a program that has no reals. */
    private static void strictMath() {
        List<String> calls = new ArrayList<>();
        for (String name : List.of("sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh",
                "tanh", "exp", "expm1", "log", "log10", "log1p", "cbrt")) {
            calls.add("StrictMath." + name + "(#)");
        }
        for (String name : List.of("pow", "atan2", "hypot", "IEEEremainder")) {
            calls.add("StrictMath." + name + "(#, #)");
        }
        for (String call : calls) {
            add("double", 0.4, call.replace("#", "<double>"), STRICT);
            add("int", 0.3, "Double.hashCode(" + call.replace("#", "<int> % 999 / 512.0") + ")",
                    STRICT);
        }
    }

    private static void arrays() {
        add("index", 4, "0 ; 1 ; 3");
        add("index", 6, "<int> & 3");
        add("ints", 4, "(new int[] {<int>, <int>, 5, <int>}) ; (new int[4 + (<int> & 3)])",
                STORAGE);
        add("ints", 1, "(new int[high + 4])", INSTANCE, STORAGE);
        add("ints", 3, "ownRows[id]", INSTANCE, HOST);
        add("ints", 1, "<ints>.clone() ; Arrays.copyOf(<view>, 5)", LIBRARY, STORAGE);
        add("view", 2, "<ints>");
        add("view", 4, "ints ; table[2] ; table[<int> & 3]", INSTANCE, HOST);
        add("bytes", 2, "(new byte[] {<byte>, 2, <byte>, -4})");
        add("doubles", 2, "(new double[] {<double>, <double>, 0.5, -4})");
        add("grid", 2, "(new int[][] {<ints>, <ints>, {1, 2, 3, 4, 5}, new int[6]})");
        add("intsPlace", 1, "<grid>[<index>]");
        add("ints", 3, "<grid>[<index>]");
        add("intPlace", 6, "<ints>[<index>] ; <grid>[<index>][<index>]");
        add("bytePlace", 4, "<bytes>[<index>]");
        add("doublePlace", 4, "<doubles>[<index>]");
        add("int", 8, "<view>[<index>] ; <ints>[<index>] ; <view>[<index>] ; <view>.length");
        add("boolean", 1, "(<ints> == <view>)");
        add("boolean", 0.5, "Arrays.equals(<view>, <view>)", LIBRARY);
        add(Node.STATEMENT, 3, "Arrays.fill(<ints>, <int>); ; "
                + "System.arraycopy(<view>, <int> & 1, <ints>, <int> & 1, 3);", LIBRARY);
    }

    private static void values() {
        add("pair", 8, "new Pair(<int>, <int>) ; new Pair(<int>, <float>) ; <pair>.plus(<pair>)");
        add("pair", 2, "<span>.from() ; <span>.to()");
        add("pair", 3, "pairs[id] ; pairs[<int> & 63] ; ownPairs[id]", INSTANCE, HOST);
        add("pairPlace", 1, "ownPairs[id]", INSTANCE, HOST, STORAGE);
        add("pairPlace", 1, "<cell>.pair", RECORDS, STORAGE);
        add("pair", 1, "<cell>.pair");
        add("pairs", 3, "(new Pair[] {<pair>, <pair>, null, <pair>})");
        add(Node.STATEMENT, 3, "<pairs>[<index>] = <pair>;");
        add("span", 4, "new Span(<pair>, <pair>, <integral>)");
        add("int", 6, "<pair>.key() ; <pair>.scaled(<int>)");
        add("float", 4, "<pair>.weight()");
        add("long", 2, "<span>.mark()");
        add("boolean", 2, "<pair>.equals(<pair>) ; (<pairs>[<index>] == null)");

        add("mode", 2, "Mode.HIGH ; Mode.ODD");
        add("mode", 1, "Mode.values()[<int> & 1]", STORAGE);
        add("mode", 3, "modes[id]", INSTANCE, HOST);
        add("modePlace", 1, "ownModes[id]", INSTANCE, HOST);
        add("int", 6, "<mode>.apply(<int>) ; <mode>.ordinal() ; "
                + "(switch (<mode>) { case LOW -> <int>; case HIGH -> 7; case ODD -> <int>; })");
        add("boolean", 2, "(<mode> == <mode>)");

        add("box", 4, "((Integer) <int>)");
        add("int", 6, "(<box> + <int>) ; <box>.compareTo(<box>) ; <box>.hashCode()");
        add("boolean", 2, "<box>.equals(<box>)");
    }

    private static void objects() {
        add("cell", 2, "new Cell(<int>)", STORAGE);
        add("cell", 4, "<cell>.add(<int>) ; <holder>.cell");
        add("cell", 2, "ownCells[id]", INSTANCE, HOST);
        add("holder", 4, "new Holder(<cell>, <ints>) ; new Holder(<cell>, new int[4])");
        add("cellPlace", 1, "<holder>.cell");
        add("intsPlace", 1, "<holder>.items", ARRAYS);
        add("ints", 2, "<holder>.items");
        add("intPlace", 6, "<cell>.count");
        add("bytePlace", 3, "<cell>.tag");
        add("doublePlace", 3, "<cell>.level");
        add("int", 6, "<cell>.count ; <cell>.next()");
        add("boolean", 2, "(<cell> == <cell>) ; (<holder> != <holder>)");
        add(Node.STATEMENT, 4, "<cell>.swap(<cell>); ; <cell>.add(<int>);");
        add(Node.STATEMENT, 2, "for (Link link = links[<int> & 63]; link != null; "
                + "link = link.next()) { note(id, link.value()); }", INSTANCE, HOST, OBJECTS);

        add("shape", 6, "((Shape) new Circle(<int>)) ; ((Shape) new Square(<int>)) ; "
                + "((Shape) new Cube(<int>, <integral>))");
        add("shape", 4, "shapes[id] ; shapes[<int> & 63] ; hostShape", INSTANCE, HOST);
        add("int", 8, "<shape>.measure(<int>) ; <shape>.corners()");
        add("boolean", 3, "(<shape> instanceof Square) ; (<shape> instanceof Circle)");

        add("operator", 2, "((IntUnaryOperator) <pair>::scaled) ; "
                + "((IntUnaryOperator) <shape>::measure)");
        add("operator", 1, "hostOperator", INSTANCE, HOST);
        add("int", 8, "<operator>.applyAsInt(<int>)");
        add("int", 1, "<operator>.andThen(<operator>).applyAsInt(<int>)");
    }

    /** No result is used, except of what only this work-item changes. */
    private static void atomics() {
        add(Node.STATEMENT, 12, "atomicAdd(sums, <int> & 15, <int>); ; "
                + "atomicAdd(sums, id & 15, 1);", ATOMICS, INSTANCE);
        add(Node.STATEMENT, 12, "atomicInc(counters[<int> & 3]); ; "
                + "atomicSub(counters[1], <int>); ; "
                + "atomicMin(least, <int>); ; atomicMax(most, <int>); ; atomicXor(parity, <int>);",
                ATOMICS, INSTANCE);
        add("int", 2, "atomicAdd(ownCounts, id, <int>)", ATOMICS, ATOMIC_RESULTS, INSTANCE,
                STORAGE);
    }

    private static void faults() {
        addEach("int long", 2, "(<T> / <T>) ; (<T> % (<T> & 7))", FAULTS);
        addEach("int long", 1, "Math.addExact(<T>, <T>) ; Math.multiplyExact(<T>, <T>)", FAULTS,
                LIBRARY);
        add("int", 0.5, "Math.toIntExact(<long>)", FAULTS, LIBRARY, LONGS);
        add("int", 1, "ints[last - 63 + (<int> & 71)] ; ints[id - (<int> & 1)]", FAULTS,
                INSTANCE);
        add("index", 2, "<int> & 7 ; <int> % 5 ; <int>", FAULTS);
        add("ints", 1, "(new int[(<int> & 7) - 1])", FAULTS, STORAGE);
        add("view", 2, "table[<int> & 7]", FAULTS, INSTANCE, HOST);
        for (Type type : List.of(Type.INTS, Type.PAIR, Type.CELL, Type.SHAPE, Type.BOX)) {
            addEach(type.symbol(), 1, "(<int> % 5 == 1 ? (" + type.java + ") null : <T>)", FAULTS);
        }
        add("pair", 1, "<pairs>[<index>]", FAULTS);
        add("int", 1, "((Square) <shape>).side ; ((Circle) <shape>).radius()", FAULTS);
        add("boolean", 1, "(<cell> == null) ; (<pair> != null) ; (<view> == null)", FAULTS);
        add(Node.STATEMENT, 3, "if (<int> % 3 == 1) { throw new Failure(\"gave up\"); } ; "
                + "if (<boolean>) { throw new IllegalArgumentException(\"bad value\"); }", FAULTS);
    }

    /** Most conditions are opaque, but range analysis can decide some from ids and scalars. */
    private static void exits() {
        add("rare", 12, "isRare(id, 0) ; isRare(id, <int>) ; isRare(id, <int>)", EXITS, INSTANCE);
        add("rare", 4, "isRare(id, pass) ; (pass > 0 && isRare(id, <int>))", EXITS, POSITION);
        add("rare", 1, "(id == high) ; (id > last - step) ; (ints[id] == 7) ; (id < low)", EXITS,
                INSTANCE);
        add("rare", 1, "(id == 5) ; ((<int> + id) % 61 == 17)", EXITS);
        add("int", 3, "(<rare> ? Jvm.visit(id, <int>) : <int>)", EXITS);
        add("boolean", 1, "(<rare> && Jvm.visit(id, <int>) < 0)", EXITS);
        add("shape", 4, "(<rare> ? new Jvm.Locked(id) : <shape>)", EXITS);
        add("int", 3, "Jvm.descend(id, 0, <rare> ? Jvm.DEEP : id & 3)", EXITS, RECURSION);
        add(Node.STATEMENT, 6, "store(id, <int>, <integral>); ; store(id, 0, <integral>);", EXITS,
                INSTANCE);
    }
}
