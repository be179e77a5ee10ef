package fuzz.subject;

import java.util.List;
import java.util.SplittableRandom;

/** The host's strings, and the operations that keep those of programs short and free of faults. */
public final class Texts {
    /** Latin-1 and not, with equal hash codes, with a surrogate pair, and numbers good and bad. */
    public static final List<String> WORDS = List.of("", "a", "Aa", "BB", "kitten", "Kitten",
            " padded ", "k\u00e4tzchen", "\u00ff\u0100", "\u732b", "a\ud83d\ude00b", "0", "-17",
            "+42", "2147483647", "2147483648", "-", "ACGTTGCAACGT");

    private static final int LONGEST_STRING = 24;
    private static final int LONGEST_BUILDER = 60;

    private Texts() {
    }

    /** One of the words, a copy of one, or two of them joined. */
    static String next(SplittableRandom random) {
        String word = WORDS.get(random.nextInt(WORDS.size()));
        return switch (random.nextInt(4)) {
            case 0 -> new String(word);
            case 1 -> word + WORDS.get(random.nextInt(WORDS.size()));
            default -> word;
        };
    }

    /** Without this, a string that is joined to itself in a loop would grow without bound. */
    public static String cut(String text) {
        return text.length() > LONGEST_STRING ? text.substring(0, LONGEST_STRING) : text;
    }

    public static StringBuilder cut(StringBuilder builder) {
        if (builder.length() > LONGEST_BUILDER) {
            builder.setLength(LONGEST_STRING);
        }
        return builder;
    }

    public static int at(CharSequence text, int index) {
        return text.length() == 0 ? -1 : text.charAt(Math.floorMod(index, text.length()));
    }

    public static int digest(StringBuilder builder) {
        int digest = 1;
        for (int i = 0; i < builder.length(); i++) {
            digest = 31 * digest + builder.charAt(i);
        }
        return digest;
    }

    public static String part(String text, int from, int to) {
        int end = Math.floorMod(to, text.length() + 1);
        return text.substring(Math.floorMod(from, end + 1), end);
    }

    public static int parse(String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            return text.length();
        }
    }

    /** Overwrites, deletes or inserts one character. */
    public static StringBuilder edit(StringBuilder builder, int choice, char unit) {
        if (builder.length() == 0 || (choice & 3) == 0) {
            return cut(builder).insert(Math.floorMod(choice >> 2, builder.length() + 1), unit);
        }
        int index = Math.floorMod(choice >> 2, builder.length());
        if ((choice & 3) == 1) {
            return builder.deleteCharAt(index);
        }
        builder.setCharAt(index, unit);
        return builder;
    }
}
