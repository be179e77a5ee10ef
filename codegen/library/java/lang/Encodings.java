package java.lang;

import bc2cl.device.Host;
import java.util.Arrays;

/** Strings to bytes and back. Any other charset is an exit, as is malformed UTF-8. */
final class Encodings {
    private static final char REPLACEMENT = 0xfffd;

    private Encodings() {}

    static byte[] encode(String text, int encoding) {
        require(encoding != 0);
        byte[] bytes = new byte[text.length() * (encoding == Host.UTF_8 ? 3 : 1)];
        int highest = encoding == Host.LATIN_1 ? 0xff : 0x7f;
        int count = 0;
        for (int i = 0; i < text.length(); i++) {
            int c = text.charAt(i);
            if (Character.isHighSurrogate((char) c) && i + 1 < text.length()
                    && Character.isLowSurrogate(text.charAt(i + 1))) {
                c = Character.toCodePoint((char) c, text.charAt(++i));
            }
            if (c <= highest || encoding != Host.UTF_8 || c >> 11 == 0xd800 >> 11) {
                bytes[count++] = (byte) (c <= highest ? c : '?');
                continue;
            }
            int more = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
            bytes[count++] = (byte) (0xff80 >> more | c >> 6 * more);
            while (more-- > 0) {
                bytes[count++] = (byte) (0x80 | c >> 6 * more & 0x3f);
            }
        }
        return Arrays.copyOf(bytes, count);
    }

    static char[] decode(byte[] bytes, int from, int length, int encoding) {
        require(encoding != 0 && bytes != null && from >= 0 && length >= 0
                && length <= bytes.length - from);
        char[] units = new char[length];
        int count = 0;
        for (int i = 0; i < length; i++) {
            int c = bytes[from + i] & 0xff;
            if (c >= 0x80 && encoding == Host.ASCII) {
                c = REPLACEMENT;
            } else if (c >= 0x80 && encoding == Host.UTF_8) {
                int more = c < 0xe0 ? 1 : c < 0xf0 ? 2 : 3;
                require(more < length - i);
                c = codePoint(bytes, from + i, more);
                i += more;
            }
            if (c > 0xffff) {
                units[count++] = Character.highSurrogate(c);
                c = Character.lowSurrogate(c);
            }
            units[count++] = (char) c;
        }
        return Arrays.copyOf(units, count);
    }

    private static int codePoint(byte[] bytes, int at, int more) {
        int c = (bytes[at] ^ 0xff80 >> more) & 0xff;
        boolean isWellFormed = c < 0x40 >> more;
        for (int i = 1; i <= more; i++) {
            isWellFormed &= (bytes[at + i] & 0xc0) == 0x80;
            c = c << 6 | bytes[at + i] & 0x3f;
        }
        int least = more == 1 ? 0x80 : more == 2 ? 0x800 : 0x10000;
        require(isWellFormed && c >= least && c <= 0x10ffff && c >> 11 != 0xd800 >> 11);
        return c;
    }

    private static void require(boolean holds) {
        if (!holds) {
            otherCharsetOrMalformedInput();
        }
    }

    private static native void otherCharsetOrMalformedInput();
}
