package bc2cl.device.maths;

/**
 * Payne and Hanek's reduction of a huge angle x. The product x 2/pi is formed in base 2^24, column
 * by column. It starts at the first column that is not a multiple of a whole turn, and goes on
 * until five digits of the fraction are significant. The fraction times pi / 2 is the rest.
 */
final class HugeAngle {
    private static final int DIGIT_BITS = 24;

    private static final long DIGIT_MASK = (1 << DIGIT_BITS) - 1;

    /** The last column that every angle needs. */
    private static final int LAST_COLUMN = 4;

    private HugeAngle() {}

    /** For a finite angle of at least {@link Angle#STRICT_HUGE}. */
    static Angle reduce(double x) {
        long significand = Bits.of(x) & (1L << 52) - 1 | 1L << 52;
        int exponent = (int) (Bits.of(x) >>> 52) - 1023;
        int skipped = Math.max(exponent - 26, 0) / DIGIT_BITS;
        // Of the product's bits up to the last column, so many are after the point.
        int point = DIGIT_BITS * (skipped + LAST_COLUMN + 2) - 1 - exponent;

        // The product so far is a signed number of 128 bits. Three digits of 2/pi meet in a column.
        long high = 0;
        long low = 0;
        long previous = 0;
        long earlier = 0;
        long quarters = 0;
        int column = -2;
        for (; column <= LAST_COLUMN || high >= -1L << 32 && high < 1L << 32; column++) {
            long digit = digitOfTwoOverPi(skipped + column);
            long sum = (significand >>> 29) * digit + (significand >>> 5 & DIGIT_MASK) * previous
                    + (significand << 19 & DIGIT_MASK) * earlier;
            earlier = previous;
            previous = digit;
            high = high << DIGIT_BITS | low >>> 64 - DIGIT_BITS;
            low = (low << DIGIT_BITS) + sum;
            high += low >= 0 & low < sum ? 1 : 0;
            if (column == LAST_COLUMN) {
                quarters = (high >> point - 65) + 1 >> 1;
                high -= quarters << point - 64;
            }
        }
        double unit = Bits.powerOfTwo(-point - DIGIT_BITS * (column - 1 - LAST_COLUMN));
        if (high < 0) {
            high = low == 0 ? -high : ~high;
            low = -low;
            unit = -unit;
        }
        return new Angle(quarters, timesHalfPi(high, low, unit));
    }

    /** Multiplies a positive number of 128 bits by the unit and by pi / 2. */
    private static Sum timesHalfPi(long high, long low, double unit) {
        double a = (high >>> 56) * 0x1p120 * unit;
        double b = (high >>> 32 & DIGIT_MASK) * 0x1p96 * unit;
        double c = (high >>> 8 & DIGIT_MASK) * 0x1p72 * unit;
        double d = ((high << 16 | low >>> 48) & DIGIT_MASK) * 0x1p48 * unit;
        double e = (low >>> 24 & DIGIT_MASK) * 0x1p24 * unit;
        double f = (low & DIGIT_MASK) * unit;
        double first = column(a, 0, 0, 0, 0);
        double second = column(b, a, 0, 0, 0);
        double third = column(c, b, a, 0, 0);
        double fourth = column(d, c, b, a, 0);
        double fifth = column(e, d, c, b, a);
        double sixth = column(f, e, d, c, b);
        double head = sixth + fifth + fourth + third + second + first;
        return new Sum(head, first - head + second + third + fourth + fifth + sixth);
    }

    /** Takes digits in rising order of weight, and pairs them with those of pi / 2. */
    private static double column(double a, double b, double c, double d, double e) {
        return 0x1.921fb4p0 * a + 0x1.4442dp-24 * b + 0x1.846988p-48 * c + 0x1.8cc516p-72 * d
                + 0x1.01b838p-96 * e;
    }

    /** Digit 0 is the first after the point. */
    private static long digitOfTwoOverPi(int index) {
        return pairOfDigits(index >> 1) >>> (~index & 1) * DIGIT_BITS & DIGIT_MASK;
    }

    /** A switch, since an array would be a buffer that the host has to supply. */
    private static long pairOfDigits(int index) {
        switch (index) {
            case 0: return 0xa2f983_6e4e44L;
            case 1: return 0x1529fc_2757d1L;
            case 2: return 0xf534dd_c0db62L;
            case 3: return 0x95993c_439041L;
            case 4: return 0xfe5163_abdebbL;
            case 5: return 0xc561b7_246e3aL;
            case 6: return 0x424dd2_e00649L;
            case 7: return 0x2eea09_d1921cL;
            case 8: return 0xfe1deb_1cb129L;
            case 9: return 0xa73ee8_8235f5L;
            case 10: return 0x2ebb44_84e99cL;
            case 11: return 0x7026b4_5f7e41L;
            case 12: return 0x3991d6_398353L;
            case 13: return 0x39f49c_845f8bL;
            case 14: return 0xbdf928_3b1ff8L;
            case 15: return 0x97ffde_05980fL;
            case 16: return 0xef2f11_8b5a0aL;
            case 17: return 0x6d1f6d_367ecfL;
            case 18: return 0x27cb09_b74f46L;
            case 19: return 0x3f669e_5fea2dL;
            case 20: return 0x7527ba_c7ebe5L;
            case 21: return 0xf17b3d_0739f7L;
            case 22: return 0x8a5292_ea6bfbL;
            case 23: return 0x5fb11f_8d5d08L;
            case 24: return 0x560330_46fc7bL;
            default: return 0;
        }
    }
}
