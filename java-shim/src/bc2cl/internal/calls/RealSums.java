package bc2cl.internal.calls;

import bc2cl.internal.loops.Bits;
import bc2cl.internal.loops.Block;
import bc2cl.internal.loops.Column;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Values;
import bc2cl.internal.loops.Workspace;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;

/**
 * Sums of reals by key, which do not depend on the order of adding.
 *
 * <p>A first {@link Tally} finds each key's greatest exponent. Each value is then cut into
 * <i>limbs</i>, integers that hold its bits from that exponent downwards: one for a float and two
 * for a double. A limb is as wide as leaves room for the sum of them all, and so at least 32 bits.
 * Limbs are summed exactly, and what lies below the last is dropped.
 *
 * <p>For a key with an infinity or a NaN, the first limb counts instead: positive infinities in its
 * low half, negative ones in its high half, and NaNs in both.
 */
final class RealSums {
    private static final int FRACTION_BITS = 52;
    private static final int NOT_FINITE = 0x7ff;
    /** A significand is moved up to fill a positive long. */
    private static final int SIGNIFICAND_BITS = Long.SIZE - 1;

    private final Workspace work;
    private final int count;
    private final int keyCount;
    private final int limbBits;
    /** Gives the bits of a value as a double. */
    private final LongUnaryOperator widen;
    private int[] keys;
    private Column saved;
    /** For each key, biased as a double's. */
    private int[] exponents;

    private RealSums(Workspace work, Values values, int keyCount) {
        this.work = work;
        this.keyCount = keyCount;
        count = values.count;
        limbBits = Integer.numberOfLeadingZeros(count | 1) + Integer.SIZE - 1;
        widen = values.type == ValueType.FLOAT ? bits -> Bits.of((double) Bits.toFloat(bits))
                : bits -> bits;
    }

    static void run(Workspace work, Values values, IntUnaryOperator keys, Column results) {
        RealSums sums = new RealSums(work, values, results.length());
        sums.findExponents(values, keys);
        Tally highs = sums.tallyOfLimb(1);
        if (values.type == ValueType.FLOAT) {
            highs.into((key, high) -> results.set(key, Bits.of((float) sums.join(key, high, 0))));
        } else {
            long[] highSums = work.borrowLongs(sums.keyCount);
            highs.into((key, high) -> highSums[key] = high);
            sums.tallyOfLimb(2).into(
                (key, low) -> results.set(key, Bits.of(sums.join(key, highSums[key], low))));
        }
    }

    /** This step also saves the keys and the values, since each function runs only once. */
    private void findExponents(Values values, IntUnaryOperator key) {
        Tally greatest = new Tally(work, values, keyCount, ValueType.INT, ValueType.INT.max);
        keys = work.borrowInts(count);
        saved = work.borrow(values.type, count);
        IntToLongFunction bits = values.savedIn(saved).bits;
        Values each = new Values(ValueType.INT, count,
            i -> exponentOf(widen.applyAsLong(bits.applyAsLong(i))), values.origin);
        greatest.add(each, i -> keys[i] = key.applyAsInt(i));
        exponents = work.borrowInts(keyCount);
        greatest.into((k, exponent) -> exponents[k] = Math.max(1, (int) exponent));
    }

    /** Limbs count from 1. */
    private Tally tallyOfLimb(int limb) {
        Values limbs = new Values(ValueType.LONG, count,
            i -> limbOf(widen.applyAsLong(saved.get(i)), exponents[keyOf(i)], limb), saved);
        return new Tally(work, limbs, keyCount, ValueType.LONG, ValueType.LONG.sum)
                .add(limbs, this::keyOf);
    }

    private int keyOf(int index) {
        return Block.clamp(keys[index], keyCount);
    }

    private static int exponentOf(long bits) {
        return (int) (bits >> FRACTION_BITS) & NOT_FINITE;
    }

    private long limbOf(long bits, int greatestExponent, int limb) {
        if (greatestExponent == NOT_FINITE) {
            double value = Bits.toDouble(bits);
            return (value < Double.POSITIVE_INFINITY ? 0 : 1)
                    | (value > Double.NEGATIVE_INFINITY ? 0 : 1L << Integer.SIZE);
        }
        int exponent = exponentOf(bits);
        long significand = (bits & (1L << FRACTION_BITS) - 1
                | (long) Math.min(exponent, 1) << FRACTION_BITS)
                << SIGNIFICAND_BITS - FRACTION_BITS - 1;
        int below = SIGNIFICAND_BITS - limb * limbBits + greatestExponent - Math.max(exponent, 1);
        long part = (below >= 0 ? significand >> Math.min(below, SIGNIFICAND_BITS)
                : significand << -below) & (1L << limbBits) - 1;
        long sign = bits >> SIGNIFICAND_BITS;
        return (part ^ sign) - sign;
    }

    private double join(int key, long high, long low) {
        if (exponents[key] == NOT_FINITE) {
            return (int) high == 0 ? Double.NEGATIVE_INFINITY
                    : high >> Integer.SIZE == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
        }
        // What the first conversion rounds off is added with the low limb.
        double head = high;
        double tail = (high - (long) head) + Math.scalb((double) low, -limbBits);
        return Math.scalb(head + tail, exponents[key] - Double.MAX_EXPONENT + 1 - limbBits);
    }
}
