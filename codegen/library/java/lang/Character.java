package java.lang;

import bc2cl.device.Intrinsics;
import java.io.Serializable;

/** The box of a {@code char}, and its functions. */
public final class Character implements Serializable, Comparable<Character> {
    private final char value;

    public Character(char value) {
        this.value = value;
    }

    public static Character valueOf(char value) {
        return new Character(value);
    }

    public char charValue() {
        return value;
    }

    public boolean equals(Object other) {
        return other instanceof Character && value == ((Character) other).value;
    }

    public int hashCode() {
        return hashCode(value);
    }

    public static int hashCode(char value) {
        return value;
    }

    public int compareTo(Character other) {
        return compare(value, other.value);
    }

    public static int compare(char x, char y) {
        return x - y;
    }

    public static String toString(char value) {
        return Intrinsics.unknownText();
    }

    public static char reverseBytes(char x) {
        return (char) (x << 8 | x >> 8 & 0xff);
    }

    // Whatever needs Unicode's tables is left out: they change with the JDK.

    public static boolean isISOControl(char c) {
        return isISOControl((int) c);
    }

    public static boolean isISOControl(int c) {
        return c >= 0 && c < 0x20 || c >= 0x7f && c < 0xa0;
    }

    public static boolean isSurrogate(char c) {
        return (c & 0xf800) == 0xd800;
    }

    public static boolean isHighSurrogate(char c) {
        return (c & 0xfc00) == 0xd800;
    }

    public static boolean isLowSurrogate(char c) {
        return (c & 0xfc00) == 0xdc00;
    }

    public static boolean isSurrogatePair(char high, char low) {
        return isHighSurrogate(high) && isLowSurrogate(low);
    }

    public static boolean isValidCodePoint(int c) {
        return c >= 0 && c <= 0x10ffff;
    }

    public static boolean isBmpCodePoint(int c) {
        return c >= 0 && c <= 0xffff;
    }

    public static boolean isSupplementaryCodePoint(int c) {
        return c > 0xffff && c <= 0x10ffff;
    }

    public static int charCount(int c) {
        return c > 0xffff ? 2 : 1;
    }

    public static int toCodePoint(char high, char low) {
        return 0x10000 + (high - 0xd800 << 10) + (low - 0xdc00);
    }

    public static char highSurrogate(int c) {
        return (char) (0xd800 + (c - 0x10000 >> 10));
    }

    public static char lowSurrogate(int c) {
        return (char) (0xdc00 | c & 0x3ff);
    }

    public static char forDigit(int digit, int radix) {
        if (radix < 2 || radix > 36 || digit < 0 || digit >= radix) {
            return 0;
        }
        return (char) (digit + (digit < 10 ? '0' : 'a' - 10));
    }
}
