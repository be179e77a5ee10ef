package bc2cl.internal.device;

import bc2cl.internal.jni.Native;
import bc2cl.internal.jni.NativeLibrary;
import bc2cl.internal.jni.Shared.DeviceFact;
import bc2cl.internal.jni.Shared.DeviceType;

/** An OpenCL device. There is one object for each, for the life of the process. */
public final class DeviceInfo {
    public final long id;
    public final String name;
    public final DeviceType type;
    public final int computeUnits;
    public final int maxGroupSize;
    public final long localMemoryBytes;
    public final long globalMemoryBytes;
    public final long maxAllocationBytes;
    public final boolean sharesHostMemory;
    public final boolean hasDouble;
    private final int[] maxItemSizes;

    DeviceInfo(String name, long[] facts) {
        this.name = name;
        id = facts[DeviceFact.ID];
        type = DeviceType.values()[(int) facts[DeviceFact.TYPE]];
        computeUnits = saturate(facts[DeviceFact.COMPUTE_UNITS]);
        maxGroupSize = saturate(facts[DeviceFact.MAX_GROUP_SIZE]);
        localMemoryBytes = facts[DeviceFact.LOCAL_MEMORY];
        globalMemoryBytes = facts[DeviceFact.GLOBAL_MEMORY];
        maxAllocationBytes = facts[DeviceFact.MAX_BUFFER_SIZE];
        maxItemSizes = new int[] {saturate(facts[DeviceFact.MAX_X]),
            saturate(facts[DeviceFact.MAX_Y]), saturate(facts[DeviceFact.MAX_Z])};
        sharesHostMemory = facts[DeviceFact.SHARES_HOST_MEMORY] != 0;
        hasDouble = facts[DeviceFact.HAS_DOUBLE] != 0;
    }

    /** The listed device with this id, or null. */
    public static DeviceInfo withId(long id) {
        for (Platform platform : Platform.all()) {
            for (DeviceInfo device : platform.devices) {
                if (device.id == id) {
                    return device;
                }
            }
        }
        return null;
    }

    /** Scores a device with these properties, as the C library does: higher is better. */
    public static long score(DeviceType type, String platform, int computeUnits, long memory) {
        return NativeLibrary.problem() != null ? 0
                : Native.scoreDevice(type.ordinal(), platform, computeUnits, memory);
    }

    /** The largest local size in each of three dimensions. */
    public int[] maxItemSizes() {
        return maxItemSizes.clone();
    }

    private static int saturate(long value) {
        return (int) Math.min(value, Integer.MAX_VALUE);
    }
}
