package com.aparapi.internal.kernel;

import com.aparapi.IProfileReportObserver;
import com.aparapi.Kernel;
import com.aparapi.device.Device;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/** The times, in milliseconds, of one kernel class on each device that it used. Thread-safe. */
public class KernelProfile {
    /** The nanoseconds in a millisecond. */
    public static final double MILLION = 1_000_000;

    /** What reports call the class. */
    final String name;

    /** Null for a lambda. */
    private final Class<? extends Kernel> kernelClass;
    private final Map<Device, KernelDeviceProfile> profiles = new TreeMap<>();
    private volatile KernelDeviceProfile last;
    private volatile IProfileReportObserver observer;

    public KernelProfile(Class<? extends Kernel> kernelClass) {
        this(kernelClass, kernelClass != null ? kernelClass.getName() : null);
    }

    KernelProfile(Class<? extends Kernel> kernelClass, String name) {
        this.kernelClass = kernelClass;
        this.name = name;
    }

    /** The whole time of the last execution; NaN before any. */
    public double getLastExecutionTime() {
        return lastTimeTo(ProfilingEvent.EXECUTED);
    }

    /** The time that the last execution took to translate, build and prepare; NaN before any. */
    public double getLastConversionTime() {
        return lastTimeTo(ProfilingEvent.PREPARE_EXECUTE);
    }

    /** The time of all executions on the device that was last used; NaN before any. */
    public double getAccumulatedTotalTime() {
        KernelDeviceProfile profile = last;
        return profile == null ? Double.NaN : profile.getCumulativeElapsedTimeAllGlobal();
    }

    /** The profile of the device that was last used, or null. */
    public KernelDeviceProfile getLastDeviceProfile() {
        return last;
    }

    public Collection<Device> getDevices() {
        synchronized (profiles) {
            return new ArrayList<>(profiles.keySet());
        }
    }

    public Collection<KernelDeviceProfile> getDeviceProfiles() {
        synchronized (profiles) {
            return new ArrayList<>(profiles.values());
        }
    }

    /** Null for a device that the class has not used. */
    public KernelDeviceProfile getDeviceProfile(Device device) {
        synchronized (profiles) {
            return device == null ? null : profiles.get(device);
        }
    }

    /** Sets the observer that gets a report of each execution; null for none. */
    public void setReportObserver(IProfileReportObserver reportObserver) {
        observer = reportObserver;
    }

    public IProfileReportObserver getReportObserver() {
        return observer;
    }

    /** The profile for a device, which from now on is the one that was last used. */
    KernelDeviceProfile use(Device device) {
        KernelDeviceProfile profile;
        synchronized (profiles) {
            profile = profiles.get(device);
            if (profile == null) {
                profile = new KernelDeviceProfile(this, kernelClass, device);
                profiles.put(device, profile);
            }
        }
        last = profile;
        return profile;
    }

    private double lastTimeTo(ProfilingEvent stage) {
        KernelDeviceProfile profile = last;
        return profile == null ? Double.NaN : profile.getElapsedTimeLastThread(0, stage.ordinal());
    }
}
