package com.aparapi.internal.adapter;

import bc2cl.internal.range.NdRange;
import com.aparapi.Range;

/** Reads a {@link Range} once for an execution, and tells it of local sizes that were derived. */
public final class Ranges {
    private Ranges() {
    }

    /** Throws for a range that is wrong on every device. */
    public static NdRange read(Range range) {
        if (range == null) {
            throw new IllegalStateException("The range is null: make one with Range.create");
        }
        int dimensions = range.getDims();
        if (dimensions < 1 || dimensions > 3) {
            throw new IllegalArgumentException("A range has 1 to 3 dimensions, not " + dimensions);
        }
        int[] global = new int[dimensions];
        int[] local = new int[dimensions];
        for (int dimension = 0; dimension < dimensions; dimension++) {
            global[dimension] = range.getGlobalSize(dimension);
            local[dimension] = range.getLocalSize(dimension);
        }
        NdRange sizes = new NdRange(global, local, range.isLocalIsDerived(), range);
        if (!sizes.hasGroups() && sizes.localIsDerived) { // a global size has been set since
            sizes = sizes.fitTo(range.getMaxWorkItemSize(), range.getMaxWorkGroupSize());
            writeBack(sizes);
        }
        return sizes;
    }

    /** The range that the sizes were read from, or null if they are those of a lambda. */
    public static Range sourceOf(NdRange sizes) {
        return (Range) sizes.source;
    }

    /** Stores derived local sizes in the range that the sizes were read from. */
    public static void writeBack(NdRange sizes) {
        Range range = sourceOf(sizes);
        range.setLocalSize_0(sizes.localSize(0));
        range.setLocalSize_1(sizes.localSize(1));
        range.setLocalSize_2(sizes.localSize(2));
        range.setLocalIsDerived(true);
    }
}
