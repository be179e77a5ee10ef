package bc2cl.internal.bridge;

/** An OpenCL device. There is one object for each, for the life of the process. */
public final class Device {
    /** In the order of {@code enum bc2cl_device_type}. */
    public enum Type { OTHER, CPU, GPU, ACCELERATOR }

    public final long id;
    public final String name;
    public final Type type;
    public final int computeUnits;
    public final int maxGroupSize;
    public final long localMemoryBytes;
    public final long globalMemoryBytes;
    public final long maxAllocationBytes;
    final boolean sharesHostMemory;
    private final int[] maxItemSizes;

    Device(String name, long[] facts) {
        this.name = name;
        id = facts[0];
        type = Type.values()[(int) facts[1]];
        computeUnits = saturate(facts[2]);
        maxGroupSize = saturate(facts[3]);
        localMemoryBytes = facts[4];
        globalMemoryBytes = facts[5];
        maxAllocationBytes = facts[6];
        maxItemSizes = new int[] {saturate(facts[7]), saturate(facts[8]), saturate(facts[9])};
        sharesHostMemory = facts[10] != 0;
    }

    /** The listed device with this id, or null. */
    public static Device withId(long id) {
        for (Platform platform : Platform.all()) {
            for (Device device : platform.devices) {
                if (device.id == id) {
                    return device;
                }
            }
        }
        return null;
    }

    /** The largest local size in each of three dimensions. */
    public int[] maxItemSizes() {
        return maxItemSizes.clone();
    }

    private static int saturate(long value) {
        return (int) Math.min(value, Integer.MAX_VALUE);
    }
}
