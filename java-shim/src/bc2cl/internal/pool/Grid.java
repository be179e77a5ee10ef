package bc2cl.internal.pool;

import bc2cl.internal.bridge.Wrapper;
import bc2cl.internal.shim.GroupSizes;
import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.Arrays;

/** The sizes of one execution: read from its range once, and checked. */
public final class Grid {
    private final Range range;
    private final int[] global;
    private int[] local;
    private boolean hasGroups;

    public Grid(Range range) {
        if (range == null) {
            throw new IllegalStateException("The range is null: make one with Range.create");
        }
        int dimensions = range.getDims();
        if (dimensions < 1 || dimensions > 3) {
            throw new IllegalArgumentException("A range has 1 to 3 dimensions, not " + dimensions);
        }
        this.range = range;
        global = new int[dimensions];
        local = new int[dimensions];
        for (int dimension = 0; dimension < dimensions; dimension++) {
            global[dimension] = range.getGlobalSize(dimension);
            local[dimension] = range.getLocalSize(dimension);
            if (global[dimension] < 0) {
                throw new IllegalArgumentException("The range has a negative size: " + range);
            }
        }
        if ((double) globalSize(0) * globalSize(1) * globalSize(2) > 0x1p62) {
            throw new IllegalArgumentException("The range has over 2^62 work-items: " + range);
        }
        hasGroups = GroupSizes.divide(global, local);
        if (!hasGroups && range.isLocalIsDerived()) { // a global size has been set since
            refit(range.getMaxWorkItemSize(), range.getMaxWorkGroupSize());
        }
    }

    public Range range() {
        return range;
    }

    public boolean isEmpty() {
        return itemCount() == 0;
    }

    /** One for each dimension in use. Not a copy. */
    public int[] globalSizes() {
        return global;
    }

    /** One for each dimension in use. Not a copy. */
    public int[] localSizes() {
        return local;
    }

    /** Whether the local sizes cut the range into whole groups. */
    public boolean hasGroups() {
        return hasGroups;
    }

    /** Throws unless {@link #hasGroups}. */
    public void requireGroups() {
        if (!hasGroups) {
            throw lackOfGroups();
        }
    }

    /**
     * Derives the local sizes anew if they do not fit, and has the range report them.
     *
     * @return whether they changed
     */
    public boolean refit(int[] itemLimits, int groupLimit) {
        if (hasGroups && GroupSizes.fit(local, itemLimits, groupLimit)) {
            return false;
        }
        local = GroupSizes.derive(global, itemLimits, groupLimit);
        hasGroups = true;
        range.setLocalSize_0(localSize(0));
        range.setLocalSize_1(localSize(1));
        range.setLocalSize_2(localSize(2));
        range.setLocalIsDerived(true);
        return true;
    }

    /** What the caller gets when the work-item with these global ids has thrown. */
    public AparapiKernelFailedException failure(
            Kernel kernel, String entry, int x, int y, int z, int pass, Throwable cause) {
        int[] ids = Arrays.copyOf(new int[] {x, y, z}, global.length);
        String place = kernel instanceof Wrapper ? ((Wrapper) kernel).place(ids) : place(ids, pass);
        return new AparapiKernelFailedException(
                Wrapper.nameOf(kernel, entry) + " failed" + place + ": " + cause, cause);
    }

    private String place(int[] ids, int pass) {
        int[] localIds = new int[ids.length];
        int[] groupIds = new int[ids.length];
        for (int dimension = 0; dimension < ids.length; dimension++) {
            int size = hasGroups ? local[dimension] : 1;
            localIds[dimension] = ids[dimension] % size;
            groupIds[dimension] = ids[dimension] / size;
        }
        return " at " + WorkItem.describe(ids, localIds, groupIds, pass);
    }

    IllegalArgumentException lackOfGroups() {
        return new IllegalArgumentException("The kernel uses its group, so each local size must be"
                + " positive and divide the global size, or be left out; the range is " + range);
    }

    int globalSize(int dimension) {
        return dimension >= 0 && dimension < global.length ? global[dimension] : 1;
    }

    int localSize(int dimension) {
        return dimension >= 0 && dimension < local.length ? local[dimension] : 1;
    }

    int groupCount(int dimension) {
        return globalSize(dimension) / localSize(dimension);
    }

    long itemCount() {
        return (long) globalSize(0) * globalSize(1) * globalSize(2);
    }

    long groupSize() {
        return (long) localSize(0) * localSize(1) * localSize(2);
    }
}
