package java.lang;

import bc2cl.device.FromJdk;
import bc2cl.device.Host;
import bc2cl.device.RealText;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Locale;

/**
 * What the JDK's strings cannot do on a device as they are: hashing, which writes to a string that
 * threads share; tests of identity; conversions to text, which are put off until the text is looked
 * into; and all that goes through charsets and locales.
 */
@RealText
public final class String implements Serializable, Comparable<String>, CharSequence {
    /** Stands for the JDK's, as any private constructor does. */
    private String(char[] units) {}

    public String(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public String(byte[] bytes, Charset charset) {
        this(bytes, 0, bytes.length, charset);
    }

    public String(byte[] bytes, String charset) {
        this(bytes, 0, bytes.length, charset);
    }

    public String(byte[] bytes, int from, int count) {
        this(Encodings.decode(bytes, from, count, Host.defaultEncoding()));
    }

    public String(byte[] bytes, int from, int count, Charset charset) {
        this(Encodings.decode(bytes, from, count, Host.encoding(charset)));
    }

    public String(byte[] bytes, int from, int count, String charset) {
        this(Encodings.decode(bytes, from, count, Host.encoding(charset)));
    }

    public String(StringBuilder builder) {
        this(builder.toCharArray());
    }

    public String(StringBuffer buffer) {
        this(buffer.toCharArray());
    }

    @FromJdk
    public native int length();

    @FromJdk
    public native char charAt(int index);

    @FromJdk
    public native int indexOf(String text, int from);

    @FromJdk
    public native int lastIndexOf(String text);

    @FromJdk
    public native boolean equals(Object other);

    @FromJdk
    public native int compareTo(String other);

    @FromJdk
    public static native String valueOf(char[] units, int from, int count);

    @FromJdk
    public native boolean regionMatches(
            boolean ignoresCase, int from, String other, int otherFrom, int count);

    public boolean equalsIgnoreCase(String other) {
        int count = length();
        return other != null && other.length() == count && regionMatches(true, 0, other, 0, count);
    }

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

    /** The JDK makes digits with this. Only in ISO-8859-1 is every byte sure to be a letter. */
    static String newStringNoRepl(byte[] bytes, Charset charset) {
        int encoding = Host.encoding(charset) == Host.LATIN_1 ? Host.LATIN_1 : 0;
        return new String(Encodings.decode(bytes, 0, bytes.length, encoding));
    }

    public byte[] getBytes() {
        return Encodings.encode(this, Host.defaultEncoding());
    }

    public byte[] getBytes(Charset charset) {
        return Encodings.encode(this, Host.encoding(charset));
    }

    public byte[] getBytes(String charset) {
        return Encodings.encode(this, Host.encoding(charset));
    }

    public String toUpperCase() {
        return Cases.change(this, Host.defaultHasPlainCase(), true);
    }

    public String toUpperCase(Locale locale) {
        return Cases.change(this, Host.hasPlainCase(locale), true);
    }

    public String toLowerCase() {
        return Cases.change(this, Host.defaultHasPlainCase(), false);
    }

    public String toLowerCase(Locale locale) {
        return Cases.change(this, Host.hasPlainCase(locale), false);
    }

    /** JDK 8 compiles a pattern for this. An empty target is found between all characters. */
    public String replace(CharSequence target, CharSequence replacement) {
        String sought = target.toString();
        String inserted = replacement.toString();
        int found = indexOf(sought, 0);
        if (found < 0) {
            return this;
        }
        StringBuilder result = new StringBuilder();
        int copied = 0;
        while (found >= 0) {
            result.append(this, copied, found).append(inserted);
            copied = found + sought.length();
            found = found == length() ? -1 : indexOf(sought, Math.max(copied, found + 1));
        }
        return result.append(this, copied, length()).toString();
    }

    public String formatted(Object... arguments) {
        return format(this, arguments);
    }

    public static String format(String format, Object... arguments) {
        return Formats.format(Host.defaultSymbols(), format, arguments);
    }

    public static String format(Locale locale, String format, Object... arguments) {
        return Formats.format(locale == null ? 0 : Host.symbols(locale), format, arguments);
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
        return Float.valueOf(value).toString();
    }

    public static String valueOf(double value) {
        return Double.valueOf(value).toString();
    }
}
