package java.math;

/** Works out large powers of ten each time, where the JDK grows a shared table. */
final class BigDecimalPatch {
    private BigDecimalPatch() {}

    public static BigInteger bigTenToThe(int exponent) {
        return exponent < 0 ? BigInteger.ZERO : BigInteger.TEN.pow(exponent);
    }
}
