package com.aparapi.internal.adapter;

import bc2cl.internal.device.DeviceInfo;
import bc2cl.internal.device.Target;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** A {@link Device} as the engine sees it, with its settings as they were when this was made. */
public final class DeviceTarget implements Target {
    private final Device device;
    private final boolean mayShare;
    /** Null until it is asked for, as a call does several times. */
    private DeviceInfo info;

    public DeviceTarget(Device device) {
        this.device = device;
        mayShare = device instanceof OpenCLDevice && ((OpenCLDevice) device).isSharedMemory();
    }

    public static List<Target> allOf(Collection<Device> devices) {
        List<Target> targets = new ArrayList<>(devices.size());
        for (Device device : devices) {
            targets.add(new DeviceTarget(device));
        }
        return targets;
    }

    /** The device behind a target that was made here, as all are. */
    public static Device deviceOf(Target target) {
        return ((DeviceTarget) target).device;
    }

    @Override
    public Kind kind() {
        if (device instanceof OpenCLDevice) {
            return Kind.OPENCL;
        } else if (device.getType() == Device.TYPE.ALT) {
            return Kind.ALTERNATIVE;
        }
        return device.getType() == Device.TYPE.SEQ ? Kind.SEQUENTIAL : Kind.THREAD_POOL;
    }

    @Override
    public String description() {
        return device.getShortDescription();
    }

    @Override
    public DeviceInfo device() {
        DeviceInfo found = info != null ? info : DeviceInfo.withId(device.getDeviceId());
        if (found == null) {
            throw new IllegalArgumentException("No OpenCL device has the id "
                    + device.getDeviceId() + ": use one from OpenCLDevice.listDevices");
        }
        info = found;
        return found;
    }

    @Override
    public boolean sharesMemory() {
        return mayShare && device().sharesHostMemory;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof DeviceTarget && device.equals(((DeviceTarget) other).device);
    }

    @Override
    public int hashCode() {
        return device.hashCode();
    }
}
