package com.aparapi.internal.kernel;

import bc2cl.internal.device.DeviceInfo;
import bc2cl.internal.jni.Shared.DeviceType;
import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.adapter.DeviceProperty;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * Keeps the preferred devices and the profile of each kernel class, without keeping the class
 * loaded. To change the order of devices, install a subclass with {@link #setKernelManager}.
 */
public class KernelManager {
    private static final ClassValue<Kernel[]> SHARED_KERNELS = new ClassValue<Kernel[]>() {
        @Override
        protected Kernel[] computeValue(Class<?> type) {
            return new Kernel[1];
        }
    };

    private static volatile KernelManager installed = new KernelManager();

    private final ClassRecords kernels = new ClassRecords(this, true);
    /** The records of the functions that programs give to {@code Parallel}. */
    private final ClassRecords functions = new ClassRecords(this, false);
    private volatile KernelPreferences defaults;

    /** Ways to find a device by its type alone. */
    public static class DeprecatedMethods {
        public DeprecatedMethods() {
        }

        /** The first of the default devices that has a type, or null. */
        public static Device firstDevice(Device.TYPE type) {
            for (Device device : instance().getDefaultPreferences().getPreferredDevices(null)) {
                if (device.getType() == type) {
                    return device;
                }
            }
            return null;
        }

        public static Device bestGPU() {
            return firstDevice(Device.TYPE.GPU);
        }

        public static Device bestACC() {
            return firstDevice(Device.TYPE.ACC);
        }
    }

    /** Calls {@link #setup}, before the fields of a subclass are initialised. */
    @SuppressWarnings("this-escape")
    protected KernelManager() {
        setup();
    }

    /** Makes the default preferences. */
    protected void setup() {
        // The built-in manager waits, so that a program which stays in Java loads no driver.
        defaults = getClass() == KernelManager.class
                ? new KernelPreferences(this, null) : createDefaultPreferences();
    }

    public static KernelManager instance() {
        return installed;
    }

    /** Replaces the manager, and with it all preferences, profiles and observers. */
    public static void setKernelManager(KernelManager manager) {
        if (manager == null) {
            throw new IllegalArgumentException("The kernel manager must not be null");
        }
        installed = manager;
    }

    /** The one instance of a class that all callers share, made with no arguments at first use. */
    public static <T extends Kernel> T sharedKernelInstance(Class<T> type) {
        Kernel[] cell = SHARED_KERNELS.get(type);
        synchronized (cell) {
            if (cell[0] == null) {
                try {
                    Constructor<T> constructor = type.getDeclaredConstructor();
                    constructor.setAccessible(true);
                    cell[0] = constructor.newInstance();
                } catch (ReflectiveOperationException e) {
                    throw new IllegalArgumentException(type.getName()
                            + " needs a working constructor without parameters to be shared", e);
                }
            }
            return type.cast(cell[0]);
        }
    }

    /** The preferences of the kernel's class. */
    public KernelPreferences getPreferences(Kernel kernel) {
        return kernels.get(kernel.getClass()).preferences;
    }

    /** Sets the devices that the kernel's class tries, and forgets which have failed it. */
    public void setPreferredDevices(Kernel kernel, LinkedHashSet<Device> devices) {
        getPreferences(kernel).setDevices(devices, true);
    }

    public KernelPreferences getDefaultPreferences() {
        if (defaults == null) {
            defaults = createDefaultPreferences();
        }
        return defaults;
    }

    /** Sets the devices for the classes that have not been used yet. */
    public void setDefaultPreferredDevices(LinkedHashSet<Device> devices) {
        getDefaultPreferences().setDevices(devices, true);
    }

    /** The first of the default devices. */
    public Device bestDevice() {
        return getDefaultPreferences().getPreferredDevice(null);
    }

    public KernelProfile getProfile(Class<? extends Kernel> kernelClass) {
        return kernels.get(kernelClass).profile;
    }

    /** Appends, for each kernel class, the device in use and those that have failed. */
    public void reportDeviceUsage(StringBuilder report, boolean withProfiles) {
        report.append("Devices by kernel class\n");
        for (ClassRecords.Entry record : allRecords()) {
            Reports.appendUsage(report, record.preferences, record.profile, withProfiles);
        }
    }

    /** Appends, for each kernel class and device, the mean time of each stage. */
    public void reportProfilingSummary(StringBuilder report) {
        report.append("Mean times in milliseconds by kernel class\n");
        for (ClassRecords.Entry record : allRecords()) {
            Reports.appendSummary(report, record.profile);
        }
    }

    protected KernelPreferences createDefaultPreferences() {
        KernelPreferences preferences = new KernelPreferences(this, null);
        preferences.setDevices(createDefaultPreferredDevices(), false);
        return preferences;
    }

    /** The devices of the preferred types, after those that {@code bc2cl.device} names. */
    protected LinkedHashSet<Device> createDefaultPreferredDevices() {
        LinkedHashSet<Device> devices = new LinkedHashSet<>(DeviceProperty.devices());
        for (Device.TYPE type : getPreferredDeviceTypes()) {
            devices.addAll(devicesOf(type));
        }
        return devices;
    }

    /** The types to try, in order. */
    protected List<Device.TYPE> getPreferredDeviceTypes() {
        return Arrays.asList(Device.TYPE.ACC, Device.TYPE.GPU, Device.TYPE.CPU, Device.TYPE.ALT,
                Device.TYPE.JTP);
    }

    /** Sorts accelerators, best first. */
    protected Comparator<OpenCLDevice> getDefaultAcceleratorComparator() {
        return Comparator.comparingLong(device -> -score(DeviceType.ACCELERATOR, device, ""));
    }

    /** Sorts GPUs, best first. */
    protected Comparator<OpenCLDevice> getDefaultGPUComparator() {
        return (left, right) -> Boolean.compare(selectLhs(right, left), selectLhs(left, right));
    }

    /** Whether the left GPU looks faster. NVIDIA's come first, having the widest compute units. */
    protected static boolean selectLhs(OpenCLDevice left, OpenCLDevice right) {
        return score(DeviceType.GPU, left, left.getShortDescription())
                > score(DeviceType.GPU, right, right.getShortDescription());
    }

    /** Whether the left of two GPUs of one make has more compute units, or else more memory. */
    protected static boolean selectLhsIfCUDA(OpenCLDevice left, OpenCLDevice right) {
        return score(DeviceType.GPU, left, "") > score(DeviceType.GPU, right, "");
    }

    KernelPreferences preferencesOfFunction(Class<?> functionClass) {
        return functions.get(functionClass).preferences;
    }

    KernelProfile profileOfFunction(Class<?> functionClass) {
        return functions.get(functionClass).profile;
    }

    private static long score(DeviceType type, OpenCLDevice device, String platform) {
        return DeviceInfo.score(type, platform, device.getMaxComputeUnits(),
                device.getGlobalMemSize());
    }

    private List<? extends Device> devicesOf(Device.TYPE type) {
        switch (type) {
            case ALT:
                return Collections.singletonList(JavaDevice.ALTERNATIVE_ALGORITHM);
            case JTP:
                return Collections.singletonList(JavaDevice.THREAD_POOL);
            case SEQ:
                return Collections.singletonList(JavaDevice.SEQUENTIAL);
            default:
                List<OpenCLDevice> devices = OpenCLDevice.listDevices(type);
                if (devices.size() > 1 && type == Device.TYPE.GPU) {
                    devices.sort(getDefaultGPUComparator());
                } else if (devices.size() > 1 && type == Device.TYPE.ACC) {
                    devices.sort(getDefaultAcceleratorComparator());
                }
                return devices;
        }
    }

    private List<ClassRecords.Entry> allRecords() {
        List<ClassRecords.Entry> all = kernels.all();
        all.addAll(functions.all());
        return all;
    }
}
