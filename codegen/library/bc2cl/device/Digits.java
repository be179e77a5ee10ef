package bc2cl.device;

/** Writes numbers in the bases that are powers of two. */
public final class Digits {
    private Digits() {}

    public static String unsigned(long value, int bitsPerDigit) {
        StringBuilder text = new StringBuilder();
        int highestBit = 63 - Long.numberOfLeadingZeros(value | 1);
        for (int shift = highestBit & -bitsPerDigit; shift >= 0; shift -= bitsPerDigit) {
            int digit = (int) (value >>> shift) & (1 << bitsPerDigit) - 1;
            text.append((char) (digit < 10 ? '0' + digit : 'a' + digit - 10));
        }
        return text.toString();
    }
}
