package bc2cl.internal.bridge;

import java.util.List;

/** What one execution is asked to do. */
public final class Call {
    final String entry;
    final List<Target> targets;
    final int[] globalSize;
    final int[] localSize;
    final int passes;
    Keep scoped;
    ScopedNames names;
    boolean stoppable;

    /**
     * The sizes have one element for each dimension, and are positive, as is the number of passes.
     * The local size only counts if the kernel uses its group, and must then divide the global
     * size; otherwise it may be null. Several targets share the range if they can, and otherwise
     * the first runs it.
     */
    public Call(String entry, List<Target> targets, int[] globalSize, int[] localSize, int passes) {
        this.entry = entry;
        this.targets = targets;
        this.globalSize = globalSize;
        this.localSize = localSize;
        this.passes = passes;
    }

    /** Has the call use what the caller's scopes keep on a device. Accepts nulls. */
    public Call within(Keep keep, ScopedNames named) {
        scoped = keep;
        names = named;
        return this;
    }

    /** Says whether {@link Session#stop} should be able to end a long pass. */
    public Call stoppable(boolean wanted) {
        stoppable = wanted;
        return this;
    }

    /** The size of the last dimension. */
    int depth() {
        return globalSize[globalSize.length - 1];
    }

    double items() {
        double items = 1;
        for (int size : globalSize) {
            items *= size;
        }
        return items;
    }
}
