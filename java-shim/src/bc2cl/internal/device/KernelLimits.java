package bc2cl.internal.device;

import bc2cl.internal.jni.Shared.KernelFact;

/** What a device reports about a kernel that it has built. */
public final class KernelLimits {
    public final long privateBytes;
    public final long localBytes;
    public final int preferredGroupMultiple;
    public final int maxGroupSize;
    private final int[] compiledGroupSize;

    /** The facts are indexed by {@link KernelFact}, and leave out the kernel's local buffers. */
    public KernelLimits(long[] facts, long localBufferBytes) {
        privateBytes = facts[KernelFact.PRIVATE_MEMORY];
        localBytes = facts[KernelFact.LOCAL_MEMORY] + localBufferBytes;
        preferredGroupMultiple = (int) facts[KernelFact.PREFERRED_MULTIPLE];
        maxGroupSize = (int) Math.min(facts[KernelFact.MAX_GROUP_SIZE], Integer.MAX_VALUE);
        compiledGroupSize = new int[] {(int) facts[KernelFact.COMPILED_X],
            (int) facts[KernelFact.COMPILED_Y], (int) facts[KernelFact.COMPILED_Z]};
    }

    /** The group size that the code demands in each of three dimensions, or zeros. */
    public int[] compiledGroupSize() {
        return compiledGroupSize.clone();
    }
}
