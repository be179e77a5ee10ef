package bc2cl.internal.calls;

import bc2cl.internal.builtins.Doubles;
import bc2cl.internal.loops.Bits;

/**
 * Rounds a sum of reals that comes as sums of <i>limbs</i>: integer slices of the values, each with
 * a power of two as its unit. The result is the real nearest to the exact sum, so it depends
 * neither on the order of adding nor on where the values were sliced.
 *
 * <p>The limbs come lowest first, and carries turn them into digits around zero, so that no digit
 * cancels more than half of a higher one. It is then enough to keep the leading bits, rounded to
 * odd. Infinities and NaNs are counted instead, in one long.
 */
final class ExactSum {
    static final int WIDEST_LIMB = 60;
    /** A long whose lowest bits are zero, up to this one, fits a double. */
    private static final long LOWEST_BIT_OF_DOUBLE = 1 << 10;

    long carry;
    long leading;
    /** The power of two that is the unit of the leading bits. */
    int scale;

    ExactSum(long carry, long leading, int scale) {
        this.carry = carry;
        this.leading = leading;
        this.scale = scale;
    }

    /** Positive infinities count in the low half, negative ones in the high half, NaNs in both. */
    static long countOf(boolean isNaN, boolean isNegative) {
        return (isNaN || !isNegative ? 1 : 0) | (isNaN || isNegative ? 1L << Integer.SIZE : 0);
    }

    /** The bits of the sum of values that had these counts, which are not zero. */
    static long ofCounts(long counts, int realWidth) {
        float sum = (int) counts == 0 ? Float.NEGATIVE_INFINITY
                : counts >> Integer.SIZE == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
        return realWidth == Float.SIZE ? Bits.of(sum) : Bits.of((double) sum);
    }

    /** Takes the sum of the limbs that are so wide, and lie just above those before. */
    void add(long sum, int unit, int width) {
        long total = sum + carry;
        long digit = total << Long.SIZE - width >> Long.SIZE - width;
        carry = (total >> width) + (digit < 0 ? 1 : 0);
        addDigit(digit, unit);
    }

    /** Gives the bits of the sum. The unit is that of a limb above the last. */
    long finish(int unit, int realWidth) {
        addDigit(carry, unit);
        if (realWidth == Double.SIZE) {
            return Bits.of(Doubles.scalb(leading, scale));
        }
        long odd = leading & -LOWEST_BIT_OF_DOUBLE
                | ((leading & LOWEST_BIT_OF_DOUBLE - 1) != 0 ? LOWEST_BIT_OF_DOUBLE : 0);
        return Bits.of((float) Doubles.scalb(odd, scale));
    }

    private void addDigit(long digit, int unit) {
        if (digit != 0) {
            int shift = Long.numberOfLeadingZeros(Math.abs(digit)) - (Long.SIZE - 1 - WIDEST_LIMB);
            int lost = Math.min(unit - shift - scale, Long.SIZE - 1);
            long kept = leading >> lost;
            leading = (digit << shift) + (kept | (kept << lost != leading ? 1 : 0));
            scale = unit - shift;
        }
    }
}
