package bc2cl.internal.calls;

import static bc2cl.internal.builtins.Doubles.difference;
import static bc2cl.internal.builtins.Doubles.scalb;
import static bc2cl.internal.builtins.Doubles.sum;

import bc2cl.internal.loops.Bits;
import bc2cl.internal.loops.Block;
import bc2cl.internal.loops.Column;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Values;
import bc2cl.internal.loops.Workspace;
import java.util.function.LongUnaryOperator;

/**
 * Sums of reals by key, which are within an ulp of the exact sums and depend on no order of adding.
 *
 * <p>A first {@link Tally} finds each key's greatest exponent. From there downwards, the values are
 * cut into <i>limbs</i>: integers as wide as leaves room for the sum of them all, and so of 32 bits
 * or more. Each limb takes one more tally, which is exact, until no value has bits left. The limbs'
 * sums are added in two doubles, a head and a tail, which lose nothing while the sums cancel. Their
 * unit is the latest limb's, so that only the last scaling can overflow.
 *
 * <p>For a key with an infinity or a NaN, the first limb counts instead: positive infinities in its
 * low half, negative ones in its high half, and NaNs in both.
 */
final class RealSums {
    private static final int FRACTION_BITS = 52;
    private static final int NOT_FINITE = 0x7ff;
    /** A significand is moved up to fill a positive long. */
    private static final int SIGNIFICAND_BITS = Long.SIZE - 1;
    /** Beside a head with this exponent, the limbs that are left do not count. */
    private static final int SETTLED_EXPONENT = Double.MAX_EXPONENT + 128;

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
    private double[] heads;
    private double[] tails;
    /** The power of two that is the unit of the head and the tail. */
    private int[] scales;

    private RealSums(Workspace work, Values values, int keyCount) {
        this.work = work;
        this.keyCount = keyCount;
        count = values.count;
        limbBits = Integer.numberOfLeadingZeros(count | 1) + Integer.SIZE - 1;
        widen = values.type == ValueType.FLOAT ? bits -> Bits.of((double) Bits.toFloat(bits))
                : bits -> bits;
    }

    static void run(Workspace work, Values values, Values keys, Column results) {
        RealSums sums = new RealSums(work, values, results.length());
        sums.findExponents(values, keys);
        sums.addLimbs();
        LongUnaryOperator narrow = values.type == ValueType.FLOAT
                ? bits -> Bits.of((float) Bits.toDouble(bits)) : bits -> bits;
        work.forEach(results, sums.keyCount,
            key -> results.set(key, narrow.applyAsLong(Bits.of(sums.totalOf(key)))));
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
        heads = (double[]) work.borrowFilled(ValueType.DOUBLE, keyCount, 0).array;
        tails = (double[]) work.borrowFilled(ValueType.DOUBLE, keyCount, 0).array;
        scales = (int[]) work.borrowFilled(ValueType.INT, keyCount, 0).array;
        Values depths = new Values(ValueType.INT, count, this::depthOf, saved);
        long deepest = count > 0 ? Reduction.run(work, depths, ValueType.INT.max) : 0;
        Tally tally = new Tally(work, depths, keyCount, ValueType.LONG, ValueType.LONG.sum);
        Values savedKeys = new Values(ValueType.INT, count, i -> keys[i], saved);
        for (int done = 0; done < deepest; done += limbBits) {
            int depth = done + limbBits;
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
            return (value < Double.POSITIVE_INFINITY ? 0 : 1)
                    | (value > Double.NEGATIVE_INFINITY ? 0 : 1L << Integer.SIZE);
        }
        int below = endOf(bits, greatest) - depth;
        int shift = Math.min(Math.abs(below), SIGNIFICAND_BITS);
        long limb = (below >= 0 ? significandOf(bits) >> shift : significandOf(bits) << shift)
                & (1L << limbBits) - 1;
        long sign = bits >> SIGNIFICAND_BITS;
        return (limb ^ sign) - sign;
    }

    // ---- For each key ----

    private void addSumOfLimbs(int key, long sum, int depth) {
        if (exponents[key] == NOT_FINITE) {
            heads[key] = (int) sum == 0 ? Double.NEGATIVE_INFINITY
                    : sum >> Integer.SIZE == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
        } else if (exponentOf(Bits.of(heads[key])) < SETTLED_EXPONENT) {
            heads[key] = scalb(heads[key], limbBits);
            tails[key] = scalb(tails[key], limbBits);
            scales[key] = exponents[key] - Double.MAX_EXPONENT + 1 - depth;
            double rounded = sum;
            add(key, rounded);
            add(key, sum - (long) rounded);
        }
    }

    /** What the head rounds off goes to the tail. */
    private void add(int key, double value) {
        double old = heads[key];
        double head = sum(old, value);
        double taken = difference(head, old);
        tails[key] = sum(tails[key],
                sum(difference(old, difference(head, taken)), difference(value, taken)));
        heads[key] = head;
    }

    private double totalOf(int key) {
        return exponents[key] == NOT_FINITE ? heads[key]
                : scalb(sum(heads[key], tails[key]), scales[key]);
    }
}
