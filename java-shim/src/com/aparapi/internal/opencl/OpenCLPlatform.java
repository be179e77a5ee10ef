package com.aparapi.internal.opencl;

import bc2cl.internal.device.DeviceInfo;
import bc2cl.internal.device.Platform;
import bc2cl.internal.support.Log;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.jni.OpenCLJNI;
import java.util.ArrayList;
import java.util.List;

/** An OpenCL driver and its devices. */
public class OpenCLPlatform extends OpenCLJNI {
    private static final Object LISTING = new Object();
    private static List<OpenCLPlatform> listed;

    private final long id;
    private final String version;
    private final String vendor;
    private final String name;
    private final List<OpenCLDevice> devices = new ArrayList<>();

    /** No platform, but an object to call {@link #getOpenCLPlatforms} on. */
    public OpenCLPlatform() {
        this(0, null, null, null);
    }

    public OpenCLPlatform(long id, String version, String vendor, String name) {
        this.id = id;
        this.version = version;
        this.vendor = vendor;
        this.name = name;
    }

    /** The machine's platforms, with the same device objects each time; empty without OpenCL. */
    public List<OpenCLPlatform> getOpenCLPlatforms() {
        synchronized (LISTING) {
            return listed == null ? getUncachedOpenCLPlatforms() : new ArrayList<>(listed);
        }
    }

    /** Replaces the list by one of new objects, whose devices pass through the configurator. */
    public static List<OpenCLPlatform> getUncachedOpenCLPlatforms() {
        synchronized (LISTING) {
            List<OpenCLPlatform> platforms = new ArrayList<>();
            for (Platform found : Platform.all()) {
                platforms.add(describe(found));
            }
            listed = platforms; // first, since a configurator may ask for the list
            for (OpenCLPlatform platform : platforms) {
                for (OpenCLDevice device : platform.devices) {
                    configureOrWarn(device);
                }
            }
            return new ArrayList<>(platforms);
        }
    }

    /** Any kernel's first call may list the devices, and must not fail for a configurator. */
    private static void configureOrWarn(OpenCLDevice device) {
        try {
            device.configure();
        } catch (RuntimeException e) {
            Log.warn("The configurator failed on " + device.getShortDescription() + ": " + e);
        }
    }

    public void addOpenCLDevice(OpenCLDevice device) {
        devices.add(device);
    }

    public List<OpenCLDevice> getOpenCLDevices() {
        return devices;
    }

    public String getName() {
        return name;
    }

    public String getVersion() {
        return version;
    }

    public String getVendor() {
        return vendor;
    }

    @Override
    public String toString() {
        return "Platform " + id + ": " + name + ", " + vendor + ", " + version;
    }

    private static OpenCLPlatform describe(Platform found) {
        OpenCLPlatform platform =
                new OpenCLPlatform(found.id, found.version, found.vendor, found.name);
        for (DeviceInfo facts : found.devices) {
            OpenCLDevice device = new OpenCLDevice(platform, facts.id, typeOf(facts));
            device.setName(facts.name);
            device.setMaxComputeUnits(facts.computeUnits);
            device.setMaxWorkGroupSize(facts.maxGroupSize);
            device.setMaxWorkItemSize(facts.maxItemSizes());
            device.setMaxWorkItemDimensions(device.getMaxWorkItemSize().length);
            device.setLocalMemSize(facts.localMemoryBytes);
            device.setGlobalMemSize(facts.globalMemoryBytes);
            device.setMaxMemAllocSize(facts.maxAllocationBytes);
            platform.addOpenCLDevice(device);
        }
        return platform;
    }

    private static Device.TYPE typeOf(DeviceInfo facts) {
        switch (facts.type) {
            case CPU:
                return Device.TYPE.CPU;
            case GPU:
                return Device.TYPE.GPU;
            case ACCELERATOR:
                return Device.TYPE.ACC;
            default:
                return Device.TYPE.UNKNOWN;
        }
    }
}
