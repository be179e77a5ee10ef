package bc2cl.internal.bridge;

/** What a device reports about a kernel that it has built. */
public final class KernelLimits {
    public final long privateBytes;
    public final long localBytes;
    public final int preferredGroupMultiple;
    public final int maxGroupSize;
    private final int[] compiledGroupSize;

    KernelLimits(long[] values, long localBufferBytes) {
        privateBytes = values[0];
        localBytes = values[1] + localBufferBytes;
        preferredGroupMultiple = (int) values[2];
        maxGroupSize = (int) Math.min(values[3], Integer.MAX_VALUE);
        compiledGroupSize = new int[] {(int) values[4], (int) values[5], (int) values[6]};
    }

    /** The group size that the code demands in each of three dimensions, or zeros. */
    public int[] compiledGroupSize() {
        return compiledGroupSize.clone();
    }
}
