package bc2cl.internal.calls;

import bc2cl.internal.loops.Column;
import bc2cl.internal.loops.ValueType;
import bc2cl.internal.loops.Values;
import bc2cl.internal.loops.Workspace;

/**
 * Sums of reals by key in one pass, for a CPU. There is a row of bins, one for each key, for every
 * limb of 32 bits in the range of the type, and a last row for counts. A value adds to the two or
 * three limbs that it spans, so values of like size keep to a few rows, which stay in the cache.
 */
final class FixedPointSums {
    private static final int LIMB_BITS = Integer.SIZE;
    private static final long LIMB_MASK = (1L << LIMB_BITS) - 1;
    /** So many bins cost less than the steps of {@link SlicedSums}, however few the values are. */
    private static final int FEW_BINS = 1 << 12;

    private final int width;
    private final int limbs;
    private final int keyCount;

    FixedPointSums(ValueType type, int keyCount) {
        this.keyCount = keyCount;
        width = type.width();
        limbs = (notFinite(width) + 1 + width) / LIMB_BITS;
    }

    private static int fractionBits(int width) {
        return width == Float.SIZE ? 23 : 52;
    }

    /** The biased exponent of infinities and NaNs. */
    private static int notFinite(int width) {
        return (1 << width - 1 - fractionBits(width)) - 1;
    }

    /** On a GPU the bins would need atomics in global memory. */
    boolean suits(Workspace work, Values values) {
        return (long) keyCount * (limbs + 1) <= Math.max(values.count, FEW_BINS)
                && !work.isOnGpu(values.origin);
    }

    void run(Workspace work, Values values, Values keys, Column results) {
        int binCount = keyCount * (limbs + 1);
        Tally tally = new Tally(work, values, binCount, ValueType.LONG, ValueType.LONG.sum, false);
        long[] bins = (long[]) tally.bins.array;
        tally.spread(values, keys, keyCount, width == Float.SIZE
                ? (first, bits) -> add(bins, first, bits, Float.SIZE)
                : (first, bits) -> add(bins, first, bits, Double.SIZE));
        long[] sums = work.borrowLongs(binCount);
        tally.drain((bin, sum) -> sums[bin] = sum);
        work.forEach(results, keyCount, key -> results.set(key, totalOf(sums, key)));
    }

    /**
     * The highest limb has the sign, as in two's complement. Each caller's size is a constant, so
     * that compilers fold the format.
     */
    private void add(long[] bins, int first, long bits, int size) {
        int exponent = (int) (bits >> fractionBits(size)) & notFinite(size);
        long fraction = bits & (1L << fractionBits(size)) - 1;
        if (exponent == notFinite(size)) {
            bins[first + limbs * keyCount] += ExactSum.countOf(fraction != 0, bits < 0);
            return;
        }
        int position = Math.max(exponent - 1, 0);
        long magnitude = fraction | (long) (exponent - position) << fractionBits(size);
        long sign = bits >> Long.SIZE - 1;
        long significand = (magnitude ^ sign) - sign;
        int bin = first + position / LIMB_BITS * keyCount;
        int shift = position & LIMB_BITS - 1;
        long rest = significand >> LIMB_BITS - shift;
        bins[bin] += significand << shift & LIMB_MASK;
        if (size == Float.SIZE) {
            bins[bin + keyCount] += rest;
        } else {
            bins[bin + keyCount] += rest & LIMB_MASK;
            bins[bin + 2 * keyCount] += rest >> LIMB_BITS;
        }
    }

    private long totalOf(long[] sums, int key) {
        ExactSum sum = new ExactSum(0, 0, 0);
        int unit = 1 - notFinite(width) / 2 - fractionBits(width);
        for (int limb = 0; limb < limbs; limb++, unit += LIMB_BITS) {
            sum.add(sums[limb * keyCount + key], unit, LIMB_BITS);
        }
        long counts = sums[limbs * keyCount + key];
        return counts != 0 ? ExactSum.ofCounts(counts, width) : sum.finish(unit, width);
    }
}
