package bc2cl.device;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The tables behind the device library's {@code Character}, whose class of this name declares the
 * same fields. They change with the JDK, so they are taken from the one that runs, when a kernel
 * first needs one. Code points are grouped in runs that agree in everything.
 */
final class Unicode {
    private static final int CAPITAL_SIGMA = 0x3a3;

    /** The first code point of each run. Each of the first 256 is a run by itself. */
    static final int[] STARTS =
            IntStream.rangeClosed(0, Character.MAX_CODE_POINT).filter(Unicode::startsRun).toArray();

    static final int[] TYPE = numbers(Character::getType);
    static final int[] DIGIT_VALUE = numbers(c -> Character.digit(c, Character.MAX_RADIX));
    static final int[] NUMERIC_VALUE = numbers(Character::getNumericValue);
    static final int[] TO_UPPER_CASE = numbers(c -> Character.toUpperCase(c) - c);
    static final int[] TO_LOWER_CASE = numbers(c -> Character.toLowerCase(c) - c);
    static final boolean[] UPPER_CASE = flags(Character::isUpperCase);
    static final boolean[] LOWER_CASE = flags(Character::isLowerCase);
    static final boolean[] SPECIAL_CASE = flags(Unicode::hasSpecialCase);
    static final boolean[] ALPHABETIC = flags(Character::isAlphabetic);
    static final boolean[] WHITESPACE = flags(Character::isWhitespace);
    static final boolean[] IDENTIFIER_START = flags(Character::isJavaIdentifierStart);
    static final boolean[] IDENTIFIER_PART = flags(Character::isJavaIdentifierPart);

    private Unicode() {
    }

    private static boolean startsRun(int c) {
        int type = Character.getType(c);
        if (c <= 256 || type != Character.getType(c - 1)) {
            return true;
        }
        return type != Character.UNASSIGNED && type != Character.PRIVATE_USE && !agree(c - 1, c);
    }

    private static boolean agree(int a, int b) {
        return Character.digit(a, Character.MAX_RADIX) == Character.digit(b, Character.MAX_RADIX)
                && Character.getNumericValue(a) == Character.getNumericValue(b)
                && Character.toUpperCase(a) - a == Character.toUpperCase(b) - b
                && Character.toLowerCase(a) - a == Character.toLowerCase(b) - b
                && Character.isUpperCase(a) == Character.isUpperCase(b)
                && Character.isLowerCase(a) == Character.isLowerCase(b)
                && hasSpecialCase(a) == hasSpecialCase(b)
                && Character.isAlphabetic(a) == Character.isAlphabetic(b)
                && Character.isWhitespace(a) == Character.isWhitespace(b)
                && Character.isJavaIdentifierStart(a) == Character.isJavaIdentifierStart(b)
                && Character.isJavaIdentifierPart(a) == Character.isJavaIdentifierPart(b);
    }

    /** Whether a string changes its case otherwise than a char does, or by its neighbours. */
    private static boolean hasSpecialCase(int c) {
        int type = Character.getType(c);
        if (c > Character.MAX_VALUE || type > Character.TITLECASE_LETTER) {
            return type == Character.SURROGATE;
        }
        String text = String.valueOf((char) c);
        return c == CAPITAL_SIGMA || text.toUpperCase(Locale.ROOT).length() > 1
                || text.toLowerCase(Locale.ROOT).length() > 1;
    }

    private static int[] numbers(IntUnaryOperator property) {
        return Arrays.stream(STARTS).map(property).toArray();
    }

    private static boolean[] flags(IntPredicate property) {
        boolean[] flags = new boolean[STARTS.length];
        for (int run = 0; run < flags.length; run++) {
            flags[run] = property.test(STARTS[run]);
        }
        return flags;
    }
}
