package bc2cl.internal.bridge;

import java.util.Collections;
import java.util.List;

/** An OpenCL platform. Asking for the list loads the native library and the drivers, once. */
public final class Platform {
    public final long id;
    public final String name;
    public final String vendor;
    public final String version;
    public final List<Device> devices;

    Platform(long id, String name, String vendor, String version, List<Device> devices) {
        this.id = id;
        this.name = name;
        this.vendor = vendor;
        this.version = version;
        this.devices = Collections.unmodifiableList(devices);
    }

    /** The platforms that have a device; empty if there is an {@link #unavailableReason}. */
    public static List<Platform> all() {
        return Collections.emptyList();
    }

    /** Why no device can be used (no library, loader or driver), or null if one can. */
    public static String unavailableReason() {
        return "this build has no native library";
    }
}
