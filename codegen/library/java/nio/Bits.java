package java.nio;

/** Where Java 8 keeps the native byte order. The rest of that class needs the JVM. */
final class Bits {
    @SuppressWarnings("checkstyle:ConstantName")
    private static final ByteOrder byteOrder = null;

    private Bits() {}

    static ByteOrder byteOrder() {
        return byteOrder;
    }
}
