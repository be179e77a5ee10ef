package java.util.regex;

/**
 * The methods of these names in String and Pattern, for a literal expression that the host has
 * compiled. The pattern is null if the expression is malformed.
 */
final class Compiled {
    private Compiled() {}

    static Pattern compile(Pattern pattern) {
        return pattern != null ? pattern : malformedExpression();
    }

    static boolean matches(Pattern pattern, CharSequence text) {
        return compile(pattern).matcher(text).matches();
    }

    static boolean matches(String text, Pattern pattern) {
        return matches(pattern, text);
    }

    static String replaceAll(String text, Pattern pattern, String replacement) {
        return compile(pattern).matcher(text).replaceAll(replacement);
    }

    static String replaceFirst(String text, Pattern pattern, String replacement) {
        return compile(pattern).matcher(text).replaceFirst(replacement);
    }

    static String[] split(String text, Pattern pattern) {
        return split(text, pattern, 0);
    }

    static String[] split(String text, Pattern pattern, int limit) {
        return compile(pattern).split(text, limit);
    }

    private static native Pattern malformedExpression();
}
