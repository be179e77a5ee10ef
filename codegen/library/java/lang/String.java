package java.lang;

import bc2cl.device.FromJdk;
import bc2cl.device.Intrinsics;
import java.io.Serializable;

/**
 * What the JDK's strings cannot do on a device as they are: hashing, which writes to a string that
 * threads share, and conversions to text, which are put off until the text is looked into.
 */
public final class String implements Serializable, Comparable<String>, CharSequence {
    private String() {}

    @FromJdk
    public native int length();

    @FromJdk
    public native char charAt(int index);

    @FromJdk
    public native boolean equals(Object other);

    @FromJdk
    public native int compareTo(String other);

    @FromJdk
    public static native String valueOf(char[] units, int from, int count);

    public int hashCode() {
        int hash = 0;
        for (int i = 0; i < length(); i++) {
            hash = 31 * hash + charAt(i);
        }
        return hash;
    }

    public String toString() {
        return this;
    }

    public static String valueOf(Object value) {
        return value == null ? "null" : value.toString();
    }

    public static String valueOf(boolean value) {
        return new StringBuilder().append(value).toString();
    }

    public static String valueOf(char value) {
        return new StringBuilder().append(value).toString();
    }

    public static String valueOf(int value) {
        return new StringBuilder().append(value).toString();
    }

    public static String valueOf(long value) {
        return new StringBuilder().append(value).toString();
    }

    public static String valueOf(float value) {
        return Intrinsics.unknownText();
    }

    public static String valueOf(double value) {
        return Intrinsics.unknownText();
    }
}
