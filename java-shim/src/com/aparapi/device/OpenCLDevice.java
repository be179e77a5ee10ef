package com.aparapi.device;

import bc2cl.internal.translation.Settings;
import com.aparapi.internal.opencl.OpenCLPlatform;
import com.aparapi.opencl.OpenCL;
import java.io.InputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** A device that an OpenCL driver offers. */
public class OpenCLDevice extends Device implements Comparable<Device> {
    private static volatile IOpenCLDeviceConfigurator configurator;

    private final OpenCLPlatform platform;
    private final long id;
    private final AtomicBoolean configuring = new AtomicBoolean();
    private String name;
    private int maxComputeUnits;
    private long localMemSize;
    private long globalMemSize;
    private long maxMemAllocSize;
    private volatile boolean sharedMemory = !Settings.forcesCopies();

    /** Picks a device. */
    public interface DeviceSelector {
        /** Returns the device to pick it, or null to see the next. */
        OpenCLDevice select(OpenCLDevice device);
    }

    /** Picks one of two devices. */
    public interface DeviceComparitor {
        /** Returns the better one. */
        OpenCLDevice select(OpenCLDevice best, OpenCLDevice next);
    }

    /**
     * What stands behind a bound interface.
     *
     * @param <T> the interface
     */
    public static class OpenCLInvocationHandler<T extends OpenCL<T>> implements InvocationHandler {
        private final BoundInterface bound;

        OpenCLInvocationHandler(BoundInterface bound) {
            this.bound = bound;
        }

        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) {
            return bound.call(proxy, method, arguments);
        }
    }

    public OpenCLDevice(OpenCLPlatform platform, long id, TYPE type) {
        this.platform = platform;
        this.id = id;
        this.type = type;
    }

    /** Sets what adjusts the devices that are listed from now on; null for nothing. */
    public static void setConfigurator(IOpenCLDeviceConfigurator newConfigurator) {
        configurator = newConfigurator;
    }

    /** The machine's devices of a type, or all of them for null. */
    public static List<OpenCLDevice> listDevices(TYPE type) {
        List<OpenCLDevice> devices = new ArrayList<>();
        for (OpenCLPlatform platform : new OpenCLPlatform().getOpenCLPlatforms()) {
            for (OpenCLDevice device : platform.getOpenCLDevices()) {
                if (type == null || device.getType() == type) {
                    devices.add(device);
                }
            }
        }
        return devices;
    }

    /** The first device that the selector picks, or null. */
    public static OpenCLDevice select(DeviceSelector selector) {
        for (OpenCLDevice device : listDevices(null)) {
            OpenCLDevice picked = selector.select(device);
            if (picked != null) {
                return picked;
            }
        }
        return null;
    }

    /** The best of all devices, or null. */
    public static OpenCLDevice select(DeviceComparitor comparitor) {
        return select(comparitor, null);
    }

    /** The best device of a type, or null. */
    public static OpenCLDevice select(DeviceComparitor comparitor, TYPE type) {
        OpenCLDevice best = null;
        for (OpenCLDevice device : listDevices(type)) {
            best = best == null ? device : comparitor.select(best, device);
        }
        return best;
    }

    /** Passes this device to the configurator, unless it is there already. Catches nothing. */
    public void configure() {
        IOpenCLDeviceConfigurator current = configurator;
        if (current == null || !configuring.compareAndSet(false, true)) {
            return;
        }
        try {
            current.configure(this);
        } finally {
            configuring.set(false);
        }
    }

    /**
     * Implements an interface by the OpenCL C that its annotations give: {@link OpenCL.Source},
     * {@link OpenCL.Resource}, or {@link OpenCL.Kernel} on each method.
     *
     * @throws IllegalStateException if an annotation is missing or the source does not build
     */
    public <T extends OpenCL<T>> T bind(Class<T> type) {
        return bind(type, (String) null);
    }

    /** Implements an interface by OpenCL C in UTF-8, and closes the stream. */
    public <T extends OpenCL<T>> T bind(Class<T> type, InputStream source) {
        return bind(type, BoundInterface.read(source, "the source of " + type.getName()));
    }

    /** Implements an interface by OpenCL C; for null, by what its annotations give. */
    public <T extends OpenCL<T>> T bind(Class<T> type, String source) {
        InvocationHandler handler =
                new OpenCLInvocationHandler<T>(new BoundInterface(this, type, source));
        return type.cast(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    public OpenCLPlatform getOpenCLPlatform() {
        return platform;
    }

    @Override
    public long getDeviceId() {
        return id;
    }

    public String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public int getMaxComputeUnits() {
        return maxComputeUnits;
    }

    public void setMaxComputeUnits(int count) {
        maxComputeUnits = count;
    }

    /** In bytes, as the other sizes of memory are. */
    public long getLocalMemSize() {
        return localMemSize;
    }

    public void setLocalMemSize(long bytes) {
        localMemSize = bytes;
    }

    public long getMaxMemAllocSize() {
        return maxMemAllocSize;
    }

    public void setMaxMemAllocSize(long bytes) {
        maxMemAllocSize = bytes;
    }

    public long getGlobalMemSize() {
        return globalMemSize;
    }

    public void setGlobalMemSize(long bytes) {
        globalMemSize = bytes;
    }

    public void setMaxWorkItemSize(int dimension, int size) {
        maxWorkItemSize[dimension] = size;
    }

    /**
     * Whether a device that can work on the Java arrays themselves may do so. At first true, unless
     * the system property {@code bc2cl.copies} is.
     */
    public boolean isSharedMemory() {
        return sharedMemory;
    }

    /** With false, arrays are always copied, so that a forgotten put or get shows. */
    public void setSharedMemory(boolean shared) {
        sharedMemory = shared;
    }

    /** The first word of the platform's name, and the type: {@code NVIDIA<GPU>}. */
    @Override
    public String getShortDescription() {
        String driver = platform == null ? null : platform.getName();
        return (driver == null ? "OpenCL" : driver.trim().split("[\\s(]")[0]) + "<" + type + ">";
    }

    @Override
    public String toString() {
        return "Device " + id + "\n  name=" + name
                + "\n  vendor=" + (platform == null ? null : platform.getVendor())
                + "\n  type=" + type
                + "\n  maxComputeUnits=" + maxComputeUnits
                + "\n  maxWorkItemSizes=" + Arrays.toString(maxWorkItemSize)
                + "\n  maxWorkGroupSize=" + maxWorkGroupSize
                + "\n  globalMemSize=" + globalMemSize
                + "\n  localMemSize=" + localMemSize;
    }
}
