package java.util.zip;

/** The natives under the JDK's class: the checksum of RFC 1950. */
final class Adler32Patch {
    private static final int MODULUS = 65521;

    private Adler32Patch() {}

    public static int update(int checksum, int octet) {
        int low = ((checksum & 0xffff) + (octet & 0xff)) % MODULUS;
        return ((checksum >>> 16) + low) % MODULUS << 16 | low;
    }

    public static int updateBytes(int checksum, byte[] bytes, int from, int count) {
        int updated = checksum;
        for (int i = 0; i < count; i++) {
            updated = update(updated, bytes[from + i]);
        }
        return updated;
    }
}
