package bc2cl.internal.translation;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The system properties that a translation is made under. */
public final class Settings {
    /** Only one copy of the jar in a JVM page-locks Java arrays, so that none is locked twice. */
    static final boolean IS_FIRST_COPY =
            System.getProperties().putIfAbsent("bc2cl.internal.loaded", "true") == null;

    private static final int DEFAULT_RECURSION_LIMIT = 256;
    /** Null until it is first needed, so that a bad value fails a call and not a class. */
    private static Boolean forcesCopies;

    final boolean checks = flag("bc2cl.checks", true);
    public final boolean fastMath = flag("bc2cl.fastMath", false);
    public final boolean explain = flag("bc2cl.explain", false);
    final boolean tune = flag("bc2cl.tune", true);
    final int recursionLimit = count("bc2cl.recursionLimit", DEFAULT_RECURSION_LIMIT);
    /** The bytes of device memory that one call may use, or 0 for no limit. */
    final long deviceMemory = size("bc2cl.deviceMemory");

    /** Whether every device is to work on copies of the arrays, as a discrete GPU does. */
    public static boolean forcesCopies() {
        if (forcesCopies == null) {
            forcesCopies = flag("bc2cl.copies", false);
        }
        return forcesCopies;
    }

    private static boolean flag(String name, boolean unset) {
        String value = System.getProperty(name, String.valueOf(unset));
        switch (value.trim().toLowerCase(Locale.ROOT)) {
            case "":
            case "true":
                return true;
            case "false":
                return false;
            default:
                throw bad(name, value, "true or false");
        }
    }

    private static int count(String name, int unset) {
        String value = System.getProperty(name, String.valueOf(unset));
        int count;
        try {
            count = Integer.parseInt(value.trim());
        } catch (NumberFormatException notANumber) {
            count = 0;
        }
        if (count < 1) {
            throw bad(name, value, "a whole number from 1 to " + Integer.MAX_VALUE);
        }
        return count;
    }

    private static long size(String name) {
        String value = System.getProperty(name);
        if (value == null) {
            return 0;
        }
        Matcher parts = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(?:([kmgt])i?)?b?")
                .matcher(value.trim().toLowerCase(Locale.ROOT));
        double bytes = !parts.matches() ? 0 : Math.scalb(Double.parseDouble(parts.group(1)),
                parts.group(2) == null ? 0 : 10 * " kmgt".indexOf(parts.group(2)));
        if (bytes < 1) {
            throw bad(name, value, "a size in bytes, such as 512m or 1.5g");
        }
        return (long) bytes;
    }

    private static IllegalArgumentException bad(String name, String value, String expected) {
        return new IllegalArgumentException(
                "the system property " + name + " is \"" + value + "\", but must be " + expected);
    }
}
