package jdk.internal.util;

/** The stores with which the JDK prints a UUID, and which it makes through a VarHandle. */
final class ByteArrayLittleEndianPatch {
    private ByteArrayLittleEndianPatch() {}

    public static void setInt(byte[] bytes, int index, int value) {
        ByteArrayPatch.setInt(bytes, index, Integer.reverseBytes(value));
    }

    public static void setLong(byte[] bytes, int index, long value) {
        ByteArrayPatch.setLong(bytes, index, Long.reverseBytes(value));
    }
}
