package bc2cl.internal.range;

import java.util.Arrays;

/** The global and local sizes of a call, in one to three dimensions. Immutable. */
public final class NdRange {
    /** Whether the program left the local sizes out, so that they may be lowered. */
    public final boolean localIsDerived;
    /** The program's own object for these sizes, which messages show; or null. */
    public final Object source;

    private final int[] global;
    private final int[] local;
    private final boolean hasGroups;

    /** Does not copy the arrays, of one size for each dimension. Throws for a bad global size. */
    public NdRange(int[] global, int[] local, boolean localIsDerived, Object source) {
        this.global = global;
        this.local = local;
        this.localIsDerived = localIsDerived;
        this.source = source;
        if (globalSize(0) < 0 || globalSize(1) < 0 || globalSize(2) < 0) {
            throw new IllegalArgumentException("The range has a negative size: " + this);
        }
        if ((double) globalSize(0) * globalSize(1) * globalSize(2) > 0x1p62) {
            throw new IllegalArgumentException("The range has over 2^62 work-items: " + this);
        }
        hasGroups = GroupSizes.divide(global, local);
    }

    /** For a body that never uses its group: each work-item is a group of its own. */
    public static NdRange of(int... global) {
        int[] local = new int[global.length];
        Arrays.fill(local, 1);
        return new NdRange(global, local, false, null);
    }

    /** This range if its local sizes are within the limits; otherwise one with derived sizes. */
    public NdRange fitTo(int[] itemLimits, int groupLimit) {
        return hasGroups && GroupSizes.fit(local, itemLimits, groupLimit) ? this
                : new NdRange(global, GroupSizes.derive(global, itemLimits, groupLimit), true,
                        source);
    }

    public boolean isEmpty() {
        return itemCount() == 0;
    }

    /** One for each dimension in use. Not a copy. */
    public int[] globalSizes() {
        return global;
    }

    /** One for each dimension in use; null unless {@link #hasGroups}. Not a copy. */
    public int[] localSizes() {
        return hasGroups ? local : null;
    }

    /** Whether the local sizes cut the range into whole groups. */
    public boolean hasGroups() {
        return hasGroups;
    }

    /** Throws {@link #lackOfGroups} unless {@link #hasGroups}. */
    public void requireGroups() {
        if (!hasGroups) {
            throw lackOfGroups();
        }
    }

    public IllegalArgumentException lackOfGroups() {
        return new IllegalArgumentException("The kernel uses its group, so each local size must be"
                + " positive and divide the global size, or be left out; the range is " + this);
    }

    /** 1 in a dimension that is not in use. */
    public int globalSize(int dimension) {
        return dimension >= 0 && dimension < global.length ? global[dimension] : 1;
    }

    /** 1 in a dimension that is not in use. */
    public int localSize(int dimension) {
        return dimension >= 0 && dimension < local.length ? local[dimension] : 1;
    }

    public int groupCount(int dimension) {
        return globalSize(dimension) / localSize(dimension);
    }

    /** The global size of the last dimension, across which a range is cut into parts. */
    public int depth() {
        return global[global.length - 1];
    }

    public long itemCount() {
        return (long) globalSize(0) * globalSize(1) * globalSize(2);
    }

    public long groupSize() {
        return (long) localSize(0) * localSize(1) * localSize(2);
    }

    /** The group of a work-item. Both count with dimension 0 running fastest, as members do. */
    long groupOf(long item) {
        long row = item / globalSize(0);
        long layer = row / globalSize(1) / localSize(2);
        return (layer * groupCount(1) + row % globalSize(1) / localSize(1)) * groupCount(0)
                + item % globalSize(0) / localSize(0);
    }

    /** The number in the whole range of a member of a group. */
    public long itemOf(long group, long member) {
        long item = 0;
        long stride = 1;
        long groupsLeft = group;
        long membersLeft = member;
        for (int dimension = 0; dimension < global.length; dimension++) {
            long id = groupsLeft % groupCount(dimension) * local[dimension]
                    + membersLeft % local[dimension];
            item += id * stride;
            stride *= global[dimension];
            groupsLeft /= groupCount(dimension);
            membersLeft /= local[dimension];
        }
        return item;
    }

    /** Has bit d set if the global size is 1 in dimension d. */
    public int narrowDimensions() {
        int narrow = 0;
        for (int dimension = 0; dimension < 3; dimension++) {
            narrow |= globalSize(dimension) == 1 ? 1 << dimension : 0;
        }
        return narrow;
    }

    @Override
    public String toString() {
        return source != null ? source.toString() : Arrays.toString(global);
    }
}
