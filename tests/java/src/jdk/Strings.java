package jdk;

import static jdk.Loops.COUNT;
import static jdk.Loops.all;
import static jdk.Loops.bit;
import static jdk.Loops.check;
import static jdk.Loops.compare;
import static jdk.Loops.require;

import bc2cl.Parallel;
import java.time.DayOfWeek;
import java.util.Arrays;

/** The host's strings and the program's literals. */
final class Strings {
    private static final String KITTEN = "kitten";
    private static final String[] WORDS = {
        "", "a", "kitten", "Kitten", "sitting", " padded ", "k\u00e4tzchen", "\u732b", "Aa", "BB",
        "\ud83d\ude00 smile", new String("kitten"),
    };

    private Strings() {
    }

    static void run() {
        compare("reading", i -> read(word(i)) + "ACGT".charAt(i & 3));
        compare("comparing", i -> order(word(i), word(i / WORDS.length)));
        compare("switch", i -> label(word(i)) + DayOfWeek.of(1 + i % 7).name().length());
        compare("cutting", i -> cut(word(i), i));
        String[] numbers = new String[COUNT];
        Arrays.setAll(numbers, i -> i % 7 == 0 ? "x" + i : Integer.toString(i * i * 37 - 900));
        compare("parsing", i -> parse(numbers[i]));
        compare("joining",
            i -> (word(i) + '/' + (i - 9) + (i > 5) + (Long.MIN_VALUE + i)).hashCode());
        compare("building", i -> build(word(i), i));
        compare("ignoring case", i -> bit(word(i).trim().equalsIgnoreCase("KITTEN"))
                + 2 * bit(word(i).concat("").equalsIgnoreCase(i > 40 ? null : word(i / 2))));
        compare("nested arrays", i -> nest(word(i), i));
        check("storing", Strings::store);
    }

    private static String word(int i) {
        return WORDS[i % WORDS.length];
    }

    private static long read(String word) {
        long sum = 0;
        for (char unit : word.toCharArray()) {
            sum = 3 * sum + unit;
        }
        return all(sum, word.length(), word.hashCode(), word.isEmpty() ? 0 : word.codePointAt(0),
                word.indexOf('t'), word.lastIndexOf('t'), word.indexOf("tt"));
    }

    private static long order(String left, String right) {
        return all(bit(left.equals(right)), bit(left == right), bit(left == KITTEN),
                left.compareTo(right), bit(left.startsWith(right)), bit(left.endsWith("en")),
                bit(left.contains(right)));
    }

    private static int label(String word) {
        switch (word) {
            case "Aa": return 100;
            case "BB": return 200;
            case "\u732b": return 300;
            default: return 400;
        }
    }

    private static long cut(String word, int i) {
        String tail = word.substring(Math.min(i % 3, word.length()));
        return all(tail.hashCode(), bit(tail.equals("itten")), word.trim().concat("!").hashCode());
    }

    private static long parse(String number) {
        try {
            return Integer.parseInt(number) + 3 * Long.parseLong(number);
        } catch (NumberFormatException malformed) {
            return -1;
        }
    }

    private static long build(String word, int i) {
        StringBuilder text = new StringBuilder(word).append(Integer.toHexString(-i * i));
        text.insert(i % text.length(), '\u00e9').deleteCharAt(1).reverse().setCharAt(0, '#');
        int hash = text.append(Long.toBinaryString(i)).toString().hashCode();
        text.setLength(i % 40);
        return all(hash, text.toString().hashCode(),
                text.length() == 0 ? 0 : text.charAt(i % 40 / 2));
    }

    private static long nest(String word, int i) {
        int[][] rows = {{i, -1}, {}, null};
        Object[] mixed = {rows, word, null, new char[] {'a'}, new Object[] {new boolean[i % 3]}};
        return all(Arrays.deepToString(i == 9 ? null : mixed).hashCode(),
                Arrays.deepHashCode(i == 8 ? null : mixed),
                bit(Arrays.deepEquals(rows, new int[][] {{7, -1}, {}, null})));
    }

    private static String choose(int i) {
        return i < 10 ? "low" : i < 50 ? word(i) : "\"high\0";
    }

    private static void store() {
        String[] labels = new String[COUNT];
        Parallel.forEach(COUNT, i -> labels[i] = choose(i));
        for (int i = 0; i < COUNT; i++) {
            require(labels[i] == choose(i), "label " + i + " is not the JVM's own string");
        }
    }
}
