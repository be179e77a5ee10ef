package fuzz.generator;

import static fuzz.generator.Feature.BUILDERS;
import static fuzz.generator.Feature.COSTLY;
import static fuzz.generator.Feature.FAULTS;
import static fuzz.generator.Feature.HOST;
import static fuzz.generator.Feature.HOST_COLLECTIONS;
import static fuzz.generator.Feature.INSTANCE;
import static fuzz.generator.Feature.LARGE;
import static fuzz.generator.Feature.LIBRARY;
import static fuzz.generator.Feature.LISTS;
import static fuzz.generator.Feature.MAPS;
import static fuzz.generator.Feature.RESULTS;
import static fuzz.generator.Feature.SIZED;
import static fuzz.generator.Feature.STRINGS;
import static fuzz.generator.Grammar.add;

import fuzz.subject.Texts;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The part of the {@link Grammar} for strings, collections, allocation that data sizes, and objects
 * that reach the host. Nothing here doubles a size, so loops cannot make one grow out of hand. The
 * keys of a map are such that no bin becomes a tree, which a device leaves to the JVM.
 */
final class HeapGrammar {
    /** Where a work-item keeps an object of its own, which it may read again in a later pass. */
    static final Map<Type, String> PLACES_ON_HOST = Map.of(Type.INTS, "ownRows[id]",
            Type.CELL, "ownCells[id]", Type.STRING, "ownWords[id]", Type.LIST, "ownLists[id]",
            Type.MAP, "ownMaps[id]", Type.ROW, "ownLongRows[id]", Type.ROWS, "ownJagged[id]",
            Type.BRANCH, "ownBranches[id]");

    private HeapGrammar() {
    }

    static void addAll() {
        add("size", 1, "3 ; (<int> & 7)");
        add("size", 6, "sizes[id] ; sizes[id] ; sizes[<int> & 63]", INSTANCE);
        add("size", 100, "largeSizes[id]", INSTANCE, LARGE);
        strings();
        builders();
        hostCollections();
        lists();
        queues();
        maps();
        nested();
        sizedArrays();
        trees();
        results();
    }

    private static String literal(String text) {
        return text.chars()
                .mapToObj(unit -> unit < 127 ? "" + (char) unit : "\\u%04x".formatted(unit))
                .collect(Collectors.joining("", "\"", "\""));
    }

    private static void strings() {
        Texts.WORDS.forEach(word -> add("string", 0.25, literal(word)));
        add("string", 8, "words[id] ; words[last - id] ; words[<int> & 63]", INSTANCE);
        add("unit", 2, "'a' ; '\\u00e9' ; '\\u20ac' ; ((char) ('0' + (<int> & 31))) ; "
                + "((char) <int>)", STRINGS);
        add("string", 6, "Texts.part(<string>, <int>, <int>) ; <string>.trim() ; "
                + "Texts.part(<string>, <int>, <int>) ; <string>.replace('a', <unit>)", COSTLY);
        add("string", 8, "Texts.cut(<string> + <string>) ; Texts.cut(<string> + <integral>) ; "
                + "Texts.cut(<unit> + <string> + <boolean>) ; (\"n\" + <int>) ; "
                + "Integer.toString(<int>) ; Texts.cut(<string>.concat(<string>))", COSTLY);
        add("int", 8, "<string>.length() ; Texts.at(<string>, <int>) ; <string>.hashCode() ; "
                + "<string>.compareTo(<string>) ; <string>.indexOf(<unit>) ; "
                + "<string>.lastIndexOf('a')");
        add("int", 2, "(switch (<string>) { case \"Aa\" -> <int>; case \"BB\", \"\" -> 2; "
                + "case \"\\u732b\", \"kitten\" -> <int>; default -> 4; })");
        add("int", 4, "<string>.indexOf(<string>) ; (<string> + <int>).hashCode() ; "
                + "Arrays.hashCode(<string>.toCharArray())", COSTLY);
        add("int", 3, "Texts.parse(words[<int> & 63]) ; Integer.parseInt(\"\" + <int>)", STRINGS,
                INSTANCE, COSTLY);
        add("long", 1, "Long.parseLong(Long.toString(<long>))", STRINGS, COSTLY);
        add("boolean", 5, "<string>.equals(<string>) ; <string>.isEmpty() ; "
                + "<string>.startsWith(<string>) ; <string>.endsWith(<string>)");
        add("boolean", 1, "(words[id] == words[<int> & 63]) ; (words[id] == \"kitten\")", STRINGS,
                INSTANCE);
        add("boolean", 1, "<string>.contains(<string>) ; <string>.equalsIgnoreCase(\"KITTEN\")",
                COSTLY);
        add("int", 1, "((int) <string>.charAt(<index>))", FAULTS);
        add("int", 0.5, "Integer.parseInt(<string>)", FAULTS, COSTLY);
        add("string", 1, "<string>.substring(<index>)", FAULTS, COSTLY);
    }

    private static void builders() {
        add("builder", 2, "new StringBuilder(<string>)");
        for (String form : new String[] {"Texts.cut(<builder>).append(<string>)",
            "Texts.cut(<builder>).append(<integral>)", "Texts.cut(<builder>).append(<unit>)",
            "Texts.edit(<builder>, <int>, <unit>)", "<builder>.reverse()"}) {
            add("builder", 1, form);
            add(Node.STATEMENT, 3, form + ";");
        }
        add("string", 6, "Texts.cut(<builder>.toString())", BUILDERS, COSTLY);
        add("int", 4, "<builder>.length() ; Texts.at(<builder>, <int>)");
    }

    /** Every work-item reads these, and so none changes them. */
    private static void hostCollections() {
        add("series", 8, "lists[id] ; lists[<int> & 63] ; listsByKey.get(<int> & 7)", INSTANCE);
        add("series", 3, "((List<Integer>) <list>)");
        add("int", 10, "<series>.size() ; ((int) Containers.at(<series>, <int>, 0)) ; "
                + "<series>.indexOf(<int> & 15) ; Containers.digest(<series>)");
        add("boolean", 3, "<series>.contains(<int> & 15) ; <series>.isEmpty()");
        add("int", 1, "((int) <series>.get(<index>))", FAULTS);
        add("int", 10, "((int) hostMap.getOrDefault(<int> & 63, <int>)) ; "
                + "Containers.orZero(hostMap.get(<int>)) ; Containers.digest(hostMap) ; "
                + "Containers.digest(hostSet) ; hostBits.nextSetBit(<int> & 255)",
                HOST_COLLECTIONS, INSTANCE);
        add("int", 6, "((int) countsByWord.getOrDefault(<string>, -1))", HOST_COLLECTIONS,
                INSTANCE);
        add("boolean", 5, "hostSet.contains(<int> & 63) ; hostMap.containsKey(<int> & 63) ; "
                + "hostBits.get(<int> & 255)", HOST_COLLECTIONS, INSTANCE);
    }

    private static void lists() {
        add("list", 5, "Containers.fill(new ArrayList<Integer>(), <size>, <int>)");
        add("list", 1, "new ArrayList<Integer>(<size>) ; new ArrayList<Integer>(<list>)");
        add("list", 2, "new ArrayList<Integer>(<series>)");
        add(Node.STATEMENT, 16, "<list>.add(<int>); ; Containers.edit(<list>, <int>, <int>); ; "
                + "Containers.fill(<list>, <size>, <int>);");
        add(Node.STATEMENT, 2, "<list>.clear(); ; <list>.remove((Integer) (<int> & 7));");
        add(Node.STATEMENT, 2, "Collections.reverse(<list>); ; <list>.removeIf(each -> each > 3);",
                LIBRARY);
        add("int", 8, "<list>.size() ; ((int) Containers.at(<list>, <int>, 0)) ; "
                + "<list>.indexOf(<int> & 7) ; <list>.hashCode()");
        add("boolean", 3, "<list>.contains(<int> & 7) ; <list>.equals(<list>) ; "
                + "(<list> == <list>)");
        add("int", 2, "((int) <list>.get(<index>))", FAULTS);
    }

    private static void queues() {
        add("deque", 5, "Containers.fill(new ArrayDeque<Integer>(), <size>, <int>)");
        add(Node.STATEMENT, 12, "<deque>.push(<int>); ; <deque>.addLast(<int>);");
        add("int", 5, "Containers.orZero(<deque>.pollLast())");
        add("queue", 5, "Containers.fill(new PriorityQueue<Integer>(), <size>, <int>)");
        add("queue", 1, "new PriorityQueue<Integer>(Collections.reverseOrder())");
        add(Node.STATEMENT, 12, "<queue>.add(<int>);");
        for (String queue : new String[] {"<deque>", "<queue>"}) {
            add(Node.STATEMENT, 6, "#.poll(); ; Containers.fill(#, <size>, <int>);"
                    .replace("#", queue));
            add("int", 9, "Containers.orZero(#.poll()) ; Containers.orZero(#.peek()) ; #.size()"
                    .replace("#", queue));
            add("int", 2, "((int) #.remove())".replace("#", queue), FAULTS);
        }

        add("bits", 4, "new BitSet(<size>) ; BitSet.valueOf(new long[] {<int>, <int>})");
        add(Node.STATEMENT, 18, "<bits>.set(<int> & 255); ; <bits>.flip(<size>); ; "
                + "<bits>.set(2, 2 + 9 * <size>); ; <bits>.clear(<int> & 63); ; "
                + "<bits>.xor(<bits>);");
        add("int", 8, "<bits>.cardinality() ; <bits>.nextSetBit(<int> & 63) ; <bits>.length()");
        add("boolean", 3, "<bits>.get(<int> & 127)");
    }

    private static void maps() {
        add("map", 5, "Containers.fill(new HashMap<Integer, Integer>(), <size>, <int>)");
        add(Node.STATEMENT, 20, "<map>.put(<int> & 63, <int>); ; <map>.remove(<int> & 7); ; "
                + "<map>.merge(<int> & 7, <int>, Integer::sum); ; "
                + "<map>.putIfAbsent(<int> & 63, <int>);");
        add("int", 10, "<map>.size() ; ((int) <map>.getOrDefault(<int> & 7, <int>)) ; "
                + "Containers.orZero(<map>.put(<int> & 63, <int>))");
        add("boolean", 3, "<map>.containsKey(<int> & 7)");
        add("int", 2, "((int) <map>.get(<int> & 7))", FAULTS);
    }

    private static void nested() {
        add("groups", 5, "Containers.group(<size>, 1 + (<int> & 7))");
        add("list", 3, "<groups>.computeIfAbsent(<int> & 7, key -> new ArrayList<>()) ; "
                + "<groups>.getOrDefault(<int> & 3, <list>)");
        add(Node.STATEMENT, 12, "<groups>.put(<int> & 63, <list>); ; <groups>.remove(<int> & 3); ; "
                + "<groups>.computeIfAbsent(<int> & 7, key -> new ArrayList<>()).add(<int>);");
        add("lists", 5, "Containers.nest(<size>, <int>)");
        add("list", 3, "Containers.at(<lists>, <int>, <list>)");
        add(Node.STATEMENT, 12, "<lists>.add(<list>); ; Containers.edit(<lists>, <int>, <list>); ; "
                + "Containers.at(<lists>, <int>, <list>).add(<int>);");
        add("int", 4, "<groups>.size() ; <lists>.size()");
    }

    /** A row has at least one element. */
    private static void sizedArrays() {
        add("ints", 6, "(new int[4 + sizes[id] / 4])", SIZED, INSTANCE);
        add("row", 6, "(new long[1 + <size>]) ; Containers.fill(new long[1 + <size>], <int>)");
        add("row", 2, "<row>.clone() ; Arrays.copyOf(<row>, 1 + <size>)");
        add("row", 3, "Containers.at(<rows>, <int>) ; Containers.set(<row>, <int>, <integral>)");
        add("rows", 5, "Containers.jagged(<size>, sizes, <int>)", INSTANCE);
        add("rows", 3, "(new long[1 + <size>][1 + (<int> & 3)]) ; (new long[2][1 + <size>]) ; "
                + "(new long[][] {<row>, <row>})");
        add("rowPlace", 1, "<rows>[0]");
        add(Node.STATEMENT, 18, "Containers.set(<row>, <int>, <integral>); ; <row>[0] += <int>; ; "
                + "Containers.set(<rows>, <int>, <row>); ; Containers.fill(<row>, <int>);");
        add("int", 10, "<row>.length ; ((int) Containers.at(<row>, <int>)) ; <rows>.length ; "
                + "Arrays.hashCode(<row>)");
        add("boolean", 2, "(<row> == <row>)");
        add("int", 2, "((int) <row>[<index>]) ; (new byte[<size> - 2]).length", SIZED, FAULTS);
    }

    private static void trees() {
        add("branch", 3, "new Branch(<int>, <branch>, null) ; "
                + "new Branch(<int>, <branch>, <branch>)");
        add("branch", 8, "Branch.chain(<size>, <branch>) ; Branch.grow(<size>, <branch>) ; "
                + "<branch>.insert(<size>, <int>)");
        add("branch", 3, "<branch>.child(<int>)");
        add("intPlace", 6, "<branch>.value");
        add(Node.STATEMENT, 16, "<branch>.left = <branch>; ; <branch>.right = <branch>; ; "
                + "<branch>.child(<int>).left = <branch>; ; <branch>.value += <int>;");
        add("int", 10, "<branch>.value ; <branch>.walk(<int>) ; <branch>.sum(3)");
        add("boolean", 3, "(<branch> == <branch>) ; (<branch>.left == <branch>)");
        add("int", 2, "<branch>.right.value", FAULTS);
    }

    private static void results() {
        // To make a collection of the host's grow is a side exit, so these are only read.
        add("list", 4, "new ArrayList<Integer>(ownLists[id])", RESULTS, INSTANCE, HOST);
        add("int", 6, "Containers.digest(ownLists[id])", LISTS, RESULTS, INSTANCE, HOST);
        add("int", 6, "Containers.digest(ownMaps[id]) ; Containers.orZero(ownMaps[id].get(1))",
                MAPS, RESULTS, INSTANCE, HOST);
        for (Type type : Type.values()) {
            String place = PLACES_ON_HOST.get(type);
            if (place != null) {
                add(type.place(), 3, place, RESULTS, INSTANCE);
            }
            if (place != null && type != Type.LIST && type != Type.MAP) {
                add(type.symbol(), 5, place, RESULTS, INSTANCE, HOST);
            }
            if (type.canReachHost()) {
                add(Node.STATEMENT, 2, "publish(id, <int>, <" + type.symbol() + ">);", RESULTS,
                        INSTANCE);
            }
        }
    }
}
