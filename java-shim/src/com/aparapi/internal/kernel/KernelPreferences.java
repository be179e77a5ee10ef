package com.aparapi.internal.kernel;

import com.aparapi.Kernel;
import com.aparapi.device.Device;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * The devices that a kernel class tries, in order, less those that have failed it. They start as
 * the manager's defaults are at first use. Thread-safe.
 */
public class KernelPreferences {
    private final KernelManager manager;
    private final Class<? extends Kernel> kernelClass;
    private final List<Device> failed = new ArrayList<>();
    /** Replaced, never changed. */
    private volatile List<Device> devices;
    private volatile boolean chosenByProgram;

    /** The class is null for a manager's defaults, and for a lambda. */
    public KernelPreferences(KernelManager manager, Class<? extends Kernel> kernelClass) {
        this.manager = manager;
        this.kernelClass = kernelClass;
    }

    public Class<? extends Kernel> getKernelClass() {
        return kernelClass;
    }

    /** The devices that a kernel allows, or all of them for null. */
    public List<Device> getPreferredDevices(Kernel kernel) {
        List<Device> all = devices();
        List<Device> allowed = new ArrayList<>(all.size() + 1);
        for (Device device : all) {
            if (kernel == null || kernel.isAllowDevice(device)) {
                allowed.add(device);
            }
        }
        return allowed;
    }

    public boolean isDeviceAmongPreferredDevices(Device device) {
        return devices().contains(device);
    }

    /** The first device, or null. The alternative algorithm counts if the kernel has one. */
    public Device getPreferredDevice(Kernel kernel) {
        for (Device device : getPreferredDevices(kernel)) {
            if (device.getType() != Device.TYPE.ALT
                    || kernel != null && kernel.hasFallbackAlgorithm()) {
                return device;
            }
        }
        return null;
    }

    /** The devices that have failed this class, and are not tried again. */
    public synchronized List<Device> getFailedDevices() {
        return new ArrayList<>(failed);
    }

    synchronized void setDevices(Collection<Device> preferred, boolean byProgram) {
        chosenByProgram = byProgram;
        devices = new ArrayList<>(preferred);
        failed.clear();
    }

    /** Whether a program gave the list, so that Java devices in it are no fallback. */
    boolean isChosenByProgram() {
        devices();
        return chosenByProgram;
    }

    /** Whether a program has given a list just here. Loads no driver. */
    boolean hasListOfProgram() {
        return chosenByProgram;
    }

    synchronized void markFailed(Device device) {
        List<Device> rest = new ArrayList<>(devices());
        rest.remove(device);
        devices = rest;
        if (!failed.contains(device)) {
            failed.add(device);
        }
    }

    private List<Device> devices() {
        if (devices == null) {
            KernelPreferences defaults = manager.getDefaultPreferences();
            boolean inherits = defaults != null && defaults != this;
            Collection<Device> initial = inherits
                    ? defaults.getPreferredDevices(null) : manager.createDefaultPreferredDevices();
            boolean byProgram = inherits && defaults.chosenByProgram;
            synchronized (this) {
                if (devices == null) {
                    setDevices(initial, byProgram);
                }
            }
        }
        return devices;
    }
}
