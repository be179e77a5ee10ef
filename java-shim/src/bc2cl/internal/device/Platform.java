package bc2cl.internal.device;

import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Native;
import bc2cl.internal.jni.NativeLibrary;
import bc2cl.internal.support.Daemons;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** An OpenCL platform. Asking for the list loads the native library and the drivers, once. */
public final class Platform {
    private static volatile boolean usesDiskCache = true;
    private static volatile boolean isListed;
    private static volatile boolean isBeingListed;

    public final long id;
    public final String name;
    public final String vendor;
    public final String version;
    public final List<DeviceInfo> devices;
    private final List<DeviceInfo> found = new ArrayList<>();

    private Platform(long id, String name, String vendor, String version) {
        this.id = id;
        this.name = name;
        this.vendor = vendor;
        this.version = version;
        devices = Collections.unmodifiableList(found);
    }

    /** The platforms that have a device; empty if there is an {@link #unavailableReason}. */
    public static List<Platform> all() {
        return Collections.unmodifiableList(Installed.PLATFORMS);
    }

    /** Why no device can be used (no library, loader or driver), or null if one can. */
    public static String unavailableReason() {
        return Installed.PROBLEM;
    }

    /** Whether {@link #all} would return at once. */
    public static boolean isListed() {
        return isListed;
    }

    /** A guess that loads nothing: false on Linux if no GPU's driver has made its file. */
    public static boolean mayHaveGpu() {
        for (String file : new String[] {"nvidiactl", "dri", "kfd", "dxg"}) {
            if (new File("/dev", file).exists()) {
                return true;
            }
        }
        return !System.getProperty("os.name").equals("Linux");
    }

    /** Has another thread load the drivers, unless that has been done. */
    public static void listInBackground() {
        if (isListed || isBeingListed) {
            return;
        }
        isBeingListed = true;
        // Not left to a daemon, which the JVM's exit could stop before it has deleted its copy.
        NativeLibrary.problem();
        try {
            Daemons.WAITERS.execute(Platform::all);
        } catch (OutOfMemoryError noThread) {
            isBeingListed = false;
        }
    }

    /** Sets whether later builds use the disk cache. Cheap if nothing changes. */
    public static void useDiskCache(boolean use) {
        if (use != usesDiskCache && unavailableReason() == null) {
            synchronized (Platform.class) {
                Native.switchDiskCache(use);
                usesDiskCache = use;
            }
        }
    }

    private static void addDevice(List<Platform> platforms, Platform platform, DeviceInfo device) {
        if (platforms.isEmpty() || platforms.get(platforms.size() - 1).id != platform.id) {
            platforms.add(platform);
        }
        platforms.get(platforms.size() - 1).found.add(device);
    }

    /** A class of its own, so that the drivers are not loaded until the first use. */
    private static final class Installed {
        static final List<Platform> PLATFORMS = new ArrayList<>();
        static final String PROBLEM = list();

        static {
            isListed = true;
        }

        private static String list() {
            String problem = NativeLibrary.problem();
            if (problem != null) {
                return problem;
            }
            try {
                ChildTrial.runIfNeeded();
                Native.listDevices((id, name, vendor, version, deviceName, facts) ->
                        addDevice(PLATFORMS, new Platform(id, name, vendor, version),
                                new DeviceInfo(deviceName, facts)));
            } catch (DeviceException | OutOfMemoryError failure) {
                PLATFORMS.clear();
                return "the OpenCL devices cannot be listed: " + failure.getMessage();
            }
            return PLATFORMS.isEmpty() ? "no OpenCL driver with a device is installed" : null;
        }
    }
}
