package bc2cl.internal.bridge;

/** A device, and whether it is to work on the host's memory. */
public final class Target {
    final Device device;
    public final boolean shared;

    /** Memory is only shared if the device can do that. */
    public Target(Device device, boolean shared) {
        this.device = device;
        this.shared = shared && device.sharesHostMemory;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Target && ((Target) other).device == device
                && ((Target) other).shared == shared;
    }

    @Override
    public int hashCode() {
        return device.hashCode();
    }
}
