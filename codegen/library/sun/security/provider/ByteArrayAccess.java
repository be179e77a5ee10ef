package sun.security.provider;

import java.lang.invoke.VarHandle;

/** Moves the words of a digest to and from bytes, for which the JDK uses Unsafe or a handle. */
final class ByteArrayAccess {
    private static final int WORDS_IN_BLOCK = 16;

    private ByteArrayAccess() {}

    /** Stands for the one handle that MD5 reads through, which is little-endian. */
    static int get(VarHandle handle, byte[] bytes, int at) {
        return bytes[at] & 0xff | (bytes[at + 1] & 0xff) << 8 | (bytes[at + 2] & 0xff) << 16
                | bytes[at + 3] << 24;
    }

    static void b2iLittle64(byte[] bytes, int at, int[] words) {
        for (int i = 0; i < WORDS_IN_BLOCK; i++) {
            words[i] = get(null, bytes, at + 4 * i);
        }
    }

    static void b2iBig64(byte[] bytes, int at, int[] words) {
        for (int i = 0; i < WORDS_IN_BLOCK; i++) {
            words[i] = Integer.reverseBytes(get(null, bytes, at + 4 * i));
        }
    }

    static void i2bLittle4(int word, byte[] bytes, int at) {
        for (int i = 0; i < 4; i++) {
            bytes[at + i] = (byte) (word >> 8 * i);
        }
    }

    static void i2bBig4(int word, byte[] bytes, int at) {
        i2bLittle4(Integer.reverseBytes(word), bytes, at);
    }

    static void i2bLittle(int[] words, int first, byte[] bytes, int at, int length) {
        for (int i = 0; 4 * i < length; i++) {
            i2bLittle4(words[first + i], bytes, at + 4 * i);
        }
    }

    static void i2bBig(int[] words, int first, byte[] bytes, int at, int length) {
        for (int i = 0; 4 * i < length; i++) {
            i2bBig4(words[first + i], bytes, at + 4 * i);
        }
    }
}
