package bc2cl.internal.calls;

import bc2cl.internal.loops.Bits;
import bc2cl.internal.loops.Block;
import bc2cl.internal.loops.Column;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Values;
import bc2cl.internal.loops.Workspace;
import java.util.function.LongUnaryOperator;

/**
 * Sums of reals by key in a few passes, with one bin for each key.
 *
 * <p>A first {@link Tally} finds each key's greatest exponent. From there downwards, the values are
 * cut into the limbs of an {@link ExactSum}, as wide as leaves room for the sum of them all, and so
 * of 32 bits or more. Each limb takes one more tally, from the deepest in which a value has bits.
 * For a key with an infinity or a NaN, every tally gives the counts instead.
 */
final class SlicedSums {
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
    /** For each key, the fields of its ExactSum. The carry also holds the counts. */
    private long[] carries;
    private long[] leadings;
    private int[] scales;

    private SlicedSums(Workspace work, Values values, int keyCount) {
        this.work = work;
        this.keyCount = keyCount;
        count = values.count;
        limbBits = Math.min(Long.numberOfLeadingZeros(count) - 1, ExactSum.WIDEST_LIMB);
        widen = values.type == ValueType.FLOAT ? bits -> Bits.of((double) Bits.toFloat(bits))
                : bits -> bits;
    }

    static void run(Workspace work, Values values, Values keys, Column results) {
        SlicedSums sums = new SlicedSums(work, values, results.length());
        sums.findExponents(values, keys);
        sums.addLimbs();
        int width = values.type.width();
        work.forEach(results, sums.keyCount, key -> results.set(key, sums.totalOf(key, width)));
    }

    /** This step also saves the keys and the values, since each function runs only once. */
    private void findExponents(Values values, Values key) {
        Tally greatest = new Tally(work, values, keyCount, ValueType.INT, ValueType.INT.max);
        keys = work.borrowInts(count);
        saved = work.borrow(values.type, count);
        Values each = values.savedIn(saved)
                .mapped(ValueType.INT, bits -> exponentOf(widen.applyAsLong(bits)));
        greatest.add(each, key.savedIn(Column.of(keys)));
        exponents = work.borrowInts(keyCount);
        greatest.drain((k, exponent) -> exponents[k] = Math.max(1, (int) exponent));
    }

    private void addLimbs() {
        carries = (long[]) work.borrowFilled(ValueType.LONG, keyCount, 0).array;
        leadings = (long[]) work.borrowFilled(ValueType.LONG, keyCount, 0).array;
        scales = (int[]) work.borrowFilled(ValueType.INT, keyCount, 0).array;
        Values depths = new Values(ValueType.INT, count, this::depthOf, saved);
        int deepest = count > 0 ? (int) Reduction.run(work, depths, ValueType.INT.max) : 0;
        Tally tally = new Tally(work, depths, keyCount, ValueType.LONG, ValueType.LONG.sum);
        Values savedKeys = new Values(ValueType.INT, count, i -> keys[i], saved);
        for (int limb = (deepest + limbBits - 1) / limbBits; limb > 0; limb--) {
            int depth = limb * limbBits;
            tally.add(new Values(ValueType.LONG, count, i -> limbOf(i, depth), saved), savedKeys)
                    .drain((key, sum) -> addSumOfLimbs(key, sum, depth));
        }
    }

    // ---- For each value ----

    private int keyOf(int index) {
        return Block.clamp(keys[index], keyCount);
    }

    private static int exponentOf(long bits) {
        return (int) (bits >> FRACTION_BITS) & NOT_FINITE;
    }

    private static long significandOf(long bits) {
        long leading = (long) Math.min(exponentOf(bits), 1) << FRACTION_BITS;
        return (leading | bits & (1L << FRACTION_BITS) - 1) << SIGNIFICAND_BITS - FRACTION_BITS - 1;
    }

    /** The depth at which a significand ends. The top bit of the key's greatest is at depth 1. */
    private static int endOf(long bits, int greatestExponent) {
        return greatestExponent - Math.max(exponentOf(bits), 1) + SIGNIFICAND_BITS;
    }

    /** Of the value's lowest bit that is set. */
    private int depthOf(int index) {
        long bits = widen.applyAsLong(saved.get(index));
        int greatest = exponents[keyOf(index)];
        long significand = significandOf(bits);
        return greatest == NOT_FINITE || significand == 0 ? 1
                : endOf(bits, greatest) - Long.numberOfTrailingZeros(significand);
    }

    /** The limb that ends at a depth, with the value's sign. */
    private long limbOf(int index, int depth) {
        long bits = widen.applyAsLong(saved.get(index));
        int greatest = exponents[keyOf(index)];
        if (greatest == NOT_FINITE) {
            double value = Bits.toDouble(bits);
            return Double.isFinite(value) ? 0 : ExactSum.countOf(Double.isNaN(value), bits < 0);
        }
        int below = endOf(bits, greatest) - depth;
        int shift = Math.min(Math.abs(below), SIGNIFICAND_BITS);
        long limb = (below >= 0 ? significandOf(bits) >> shift : significandOf(bits) << shift)
                & (1L << limbBits) - 1;
        long sign = bits >> SIGNIFICAND_BITS;
        return (limb ^ sign) - sign;
    }

    // ---- For each key ----

    private int unitAt(int key, int depth) {
        return exponents[key] - Double.MAX_EXPONENT + 1 - depth;
    }

    private void addSumOfLimbs(int key, long ofLimbs, int depth) {
        ExactSum sum = new ExactSum(carries[key], leadings[key], scales[key]);
        sum.add(ofLimbs, unitAt(key, depth), limbBits);
        carries[key] = exponents[key] == NOT_FINITE ? ofLimbs : sum.carry;
        leadings[key] = sum.leading;
        scales[key] = sum.scale;
    }

    private long totalOf(int key, int width) {
        return exponents[key] == NOT_FINITE ? ExactSum.ofCounts(carries[key], width)
                : new ExactSum(carries[key], leadings[key], scales[key])
                        .finish(unitAt(key, 0), width);
    }
}
