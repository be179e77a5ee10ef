package java.lang;

import java.io.Serializable;

/** The box of a {@code boolean}, and its functions. */
public final class Boolean implements Serializable, Comparable<Boolean> {
    // As with any static field, the objects come from the host.

    public static final Boolean TRUE = null;

    public static final Boolean FALSE = null;

    private final boolean value;

    public Boolean(boolean value) {
        this.value = value;
    }

    public static Boolean valueOf(boolean value) {
        return new Boolean(value);
    }

    public boolean booleanValue() {
        return value;
    }

    public boolean equals(Object other) {
        return other instanceof Boolean && value == ((Boolean) other).value;
    }

    public int hashCode() {
        return hashCode(value);
    }

    public static int hashCode(boolean value) {
        return value ? 1231 : 1237;
    }

    public int compareTo(Boolean other) {
        return compare(value, other.value);
    }

    public static int compare(boolean x, boolean y) {
        return (x ? 1 : 0) - (y ? 1 : 0);
    }

    public static String toString(boolean value) {
        return String.valueOf(value);
    }

    public String toString() {
        return toString(value);
    }

    public static boolean logicalAnd(boolean x, boolean y) {
        return x & y;
    }

    public static boolean logicalOr(boolean x, boolean y) {
        return x | y;
    }

    public static boolean logicalXor(boolean x, boolean y) {
        return x ^ y;
    }
}
