package java.lang;

import bc2cl.device.Intrinsics;
import java.io.Serializable;

/** Text that can only become an exception's message. */
public final class String implements Serializable, Comparable<String>, CharSequence {
    private String() {}

    // These three are native so that a call is refused rather than answered by Object.

    public native boolean equals(Object other);

    public native int hashCode();

    public native int compareTo(String other);

    public String toString() {
        return this;
    }

    public static String format(String format, Object... arguments) {
        return Intrinsics.unknownText();
    }

    public static String valueOf(Object value) {
        return value == null ? "null" : value.toString();
    }

    public static String valueOf(boolean value) {
        return Intrinsics.unknownText();
    }

    public static String valueOf(char value) {
        return Intrinsics.unknownText();
    }

    public static String valueOf(int value) {
        return Intrinsics.unknownText();
    }

    public static String valueOf(long value) {
        return Intrinsics.unknownText();
    }

    public static String valueOf(float value) {
        return Intrinsics.unknownText();
    }

    public static String valueOf(double value) {
        return Intrinsics.unknownText();
    }
}
