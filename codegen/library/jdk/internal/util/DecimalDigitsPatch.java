package jdk.internal.util;

import java.nio.ByteOrder;

/** The stores that the JDK makes through Unsafe when it prints a number. */
final class DecimalDigitsPatch {
    private DecimalDigitsPatch() {}

    public static void uncheckedPutCharLatin1(byte[] bytes, int index, int digit) {
        bytes[index] = (byte) digit;
    }

    public static void uncheckedPutCharUTF16(byte[] bytes, int index, int digit) {
        int low = ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN ? 1 : 0;
        bytes[2 * index + low] = (byte) digit;
        bytes[2 * index + 1 - low] = (byte) (digit >> 8);
    }
}
