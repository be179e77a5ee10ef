package bc2cl.device;

/**
 * Tables of characters' properties, with an entry for each run of code points that agree in all of
 * them. The jar has a class of this name that fills them from the running JDK.
 */
public final class Unicode {
    /** The first code point of each run. Each of the first 256 is a run by itself. */
    private static final int[] STARTS = null;

    public static final int[] TYPE = null;
    public static final int[] DIGIT_VALUE = null;
    public static final int[] NUMERIC_VALUE = null;
    public static final int[] TO_UPPER_CASE = null;
    public static final int[] TO_LOWER_CASE = null;
    public static final boolean[] UPPER_CASE = null;
    public static final boolean[] LOWER_CASE = null;
    public static final boolean[] SPECIAL_CASE = null;
    public static final boolean[] ALPHABETIC = null;
    public static final boolean[] WHITESPACE = null;
    public static final boolean[] IDENTIFIER_START = null;
    public static final boolean[] IDENTIFIER_PART = null;

    private Unicode() {}

    /** A number that is no code point belongs to the last run, which is unassigned. */
    public static int run(int c) {
        if (c < 256) {
            return c < 0 ? STARTS.length - 1 : c;
        }
        int first = 256;
        for (int count = STARTS.length - first; count > 1; count -= count / 2) {
            if (STARTS[first + count / 2] <= c) {
                first += count / 2;
            }
        }
        return first;
    }
}
