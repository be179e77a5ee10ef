package java.util.zip;

/** The natives under the JDK's class: the checksum of RFC 1952, one bit at a time. */
final class CRC32Patch {
    private static final int REVERSED_POLYNOMIAL = 0xedb88320;

    private CRC32Patch() {}

    public static int update(int checksum, int octet) {
        int remainder = ~checksum ^ octet & 0xff;
        for (int bit = 0; bit < 8; bit++) {
            remainder = remainder >>> 1 ^ REVERSED_POLYNOMIAL & -(remainder & 1);
        }
        return ~remainder;
    }

    public static int updateBytes(int checksum, byte[] bytes, int from, int count) {
        int updated = checksum;
        for (int i = 0; i < count; i++) {
            updated = update(updated, bytes[from + i]);
        }
        return updated;
    }
}
