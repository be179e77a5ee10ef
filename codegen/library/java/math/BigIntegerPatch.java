package java.math;

/**
 * Modular powers, for which a JVM too has machine code in place of the JDK's; and digits, for which
 * the JDK recurses and grows a shared table.
 */
final class BigIntegerPatch {
    private BigIntegerPatch() {}

    /** A negative exponent is an exit, since the JDK's inverse is more code than all the rest. */
    public static BigInteger modPow(BigInteger base, BigInteger exponent, BigInteger modulus) {
        if (modulus.signum <= 0 || exponent.signum < 0) {
            negativeExponentOrModulus();
        }
        if (exponent.signum != 0 && modulus.testBit(0)) {
            int length = Montgomery.lengthFor(modulus.mag);
            BigInteger scaled = base.mod(modulus).shiftLeft(Integer.SIZE * length).mod(modulus);
            int[] power = new Montgomery(length).power(scaled.mag, exponent.mag, modulus.mag);
            return new BigInteger(power, 1);
        }
        BigInteger power = BigInteger.ONE.mod(modulus);
        for (int bit = exponent.bitLength() - 1; bit >= 0; bit--) {
            power = power.multiply(power).mod(modulus);
            power = exponent.testBit(bit) ? power.multiply(base).mod(modulus) : power;
        }
        return power;
    }

    private static native void negativeExponentOrModulus();

    /** Each division by the largest power of the radix that fits an int gives a group of digits. */
    public static String toString(BigInteger number, int anyRadix) {
        int radix = anyRadix < 2 || anyRadix > 36 ? 10 : anyRadix;
        int divisor = radix;
        while (divisor <= Integer.MAX_VALUE / radix) {
            divisor *= radix;
        }
        int[] rest = number.mag.clone();
        StringBuilder digits = new StringBuilder();
        int first = 0;
        do {
            long group = 0;
            for (int i = first; i < rest.length; i++) {
                long dividend = group << Integer.SIZE | rest[i] & 0xffffffffL;
                rest[i] = (int) (dividend / divisor);
                group = dividend % divisor;
            }
            first += first < rest.length && rest[first] == 0 ? 1 : 0;
            int places = divisor;
            do {
                digits.append(Character.forDigit((int) group % radix, radix));
                group /= radix;
                places /= radix;
            } while (first < rest.length ? places > 1 : group != 0);
        } while (first < rest.length);
        return (number.signum < 0 ? digits.append('-') : digits).reverse().toString();
    }
}
