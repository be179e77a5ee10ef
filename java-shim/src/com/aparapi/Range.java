package com.aparapi;

import bc2cl.internal.range.GroupSizes;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.jni.RangeJNI;
import java.util.StringJoiner;

/**
 * The work-items of an execution: a global size in one to three dimensions, cut into groups of a
 * local size. A range made for an OpenCL device also chooses that device.
 *
 * <p>A local size that is left out is derived: the divisors of the global sizes that make the
 * largest group within the limits. An execution lowers a derived size if the kernel needs that. No
 * factory throws on a local size that cannot work; see {@link #isValid}.
 */
@SuppressWarnings("checkstyle:MethodName")
public class Range extends RangeJNI {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    public static final int THREADS_PER_CORE = 16;
    public static final int MAX_OPENCL_GROUP_SIZE = 256;
    /** The limit on the size of a group when no OpenCL device is given. */
    public static final int MAX_GROUP_SIZE =
            Math.max(CORES * THREADS_PER_CORE, MAX_OPENCL_GROUP_SIZE);

    private final Device device;
    private int maxWorkGroupSize;
    private int[] maxWorkItemSize;

    /** One work-item, with the limits of a device, which may be null. */
    public Range(Device device, int dims) {
        this.dims = dims;
        if (device instanceof OpenCLDevice) {
            this.device = device;
            maxWorkGroupSize = device.getMaxWorkGroupSize();
            maxWorkItemSize = device.getMaxWorkItemSize().clone();
        } else {
            this.device = null;
            maxWorkGroupSize = MAX_GROUP_SIZE;
            maxWorkItemSize = new int[] {MAX_GROUP_SIZE, MAX_GROUP_SIZE, MAX_GROUP_SIZE};
        }
    }

    public static Range create(int width) {
        return create(null, width);
    }

    public static Range create(int width, int localWidth) {
        return create(null, width, localWidth);
    }

    public static Range create(Device device, int width) {
        return derived(device, width);
    }

    public static Range create(Device device, int width, int localWidth) {
        return given(device, new int[] {width}, localWidth);
    }

    public static Range create2D(int width, int height) {
        return create2D(null, width, height);
    }

    public static Range create2D(int width, int height, int localWidth, int localHeight) {
        return create2D(null, width, height, localWidth, localHeight);
    }

    public static Range create2D(Device device, int width, int height) {
        return derived(device, width, height);
    }

    public static Range create2D(
            Device device, int width, int height, int localWidth, int localHeight) {
        return given(device, new int[] {width, height}, localWidth, localHeight);
    }

    public static Range create3D(int width, int height, int depth) {
        return create3D(null, width, height, depth);
    }

    public static Range create3D(
            int width, int height, int depth, int localWidth, int localHeight, int localDepth) {
        return create3D(null, width, height, depth, localWidth, localHeight, localDepth);
    }

    public static Range create3D(Device device, int width, int height, int depth) {
        return derived(device, width, height, depth);
    }

    public static Range create3D(Device device, int width, int height, int depth,
            int localWidth, int localHeight, int localDepth) {
        return given(device, new int[] {width, height, depth}, localWidth, localHeight, localDepth);
    }

    private static Range derived(Device device, int... global) {
        Range range = new Range(device, global.length);
        int limit = range.maxWorkGroupSize;
        if (device != null && range.device == null) {
            limit = javaGroupLimit(device, global.length);
        }
        range.localIsDerived = true;
        return range.withSizes(global, GroupSizes.derive(global, range.maxWorkItemSize, limit));
    }

    private static int javaGroupLimit(Device device, int dims) {
        if (device.getMaxWorkGroupSize() > 0) {
            return Math.min(device.getMaxWorkGroupSize(), MAX_GROUP_SIZE);
        }
        if (device.getType() != Device.TYPE.JTP) {
            return 1;
        }
        return dims == 1 ? CORES : MAX_GROUP_SIZE;
    }

    private static Range given(Device device, int[] global, int... local) {
        return new Range(device, global.length).withSizes(global, local);
    }

    private Range withSizes(int[] global, int[] local) {
        globalSize_0 = global[0];
        localSize_0 = local[0];
        if (dims > 1) {
            globalSize_1 = global[1];
            localSize_1 = local[1];
        }
        if (dims > 2) {
            globalSize_2 = global[2];
            localSize_2 = local[2];
        }
        valid = GroupSizes.divide(global, local)
                && GroupSizes.fit(local, maxWorkItemSize, maxWorkGroupSize);
        return this;
    }

    /** The number of work-items in a dimension; 1 in one that is unused. */
    public int getGlobalSize(int dimension) {
        return pick(dimension, globalSize_0, globalSize_1, globalSize_2);
    }

    /** The size of a group in a dimension; 1 in one that is unused. */
    public int getLocalSize(int dimension) {
        return pick(dimension, localSize_0, localSize_1, localSize_2);
    }

    /** The number of groups in a dimension. */
    public int getNumGroups(int dimension) {
        return getGlobalSize(dimension) / getLocalSize(dimension);
    }

    /** The number of work-items in a group. */
    public int getWorkGroupSize() {
        return localSize_0 * localSize_1 * localSize_2;
    }

    /** The OpenCL device that this range was made for, or null. */
    public Device getDevice() {
        return device;
    }

    public int getGlobalSize_0() {
        return globalSize_0;
    }

    public void setGlobalSize_0(int size) {
        globalSize_0 = size;
    }

    public int getLocalSize_0() {
        return localSize_0;
    }

    public void setLocalSize_0(int size) {
        localSize_0 = size;
        localIsDerived = false;
    }

    public int getGlobalSize_1() {
        return globalSize_1;
    }

    public void setGlobalSize_1(int size) {
        globalSize_1 = size;
    }

    public int getLocalSize_1() {
        return localSize_1;
    }

    public void setLocalSize_1(int size) {
        localSize_1 = size;
        localIsDerived = false;
    }

    public int getGlobalSize_2() {
        return globalSize_2;
    }

    public void setGlobalSize_2(int size) {
        globalSize_2 = size;
    }

    public int getLocalSize_2() {
        return localSize_2;
    }

    public void setLocalSize_2(int size) {
        localSize_2 = size;
        localIsDerived = false;
    }

    public int getDims() {
        return dims;
    }

    public void setDims(int dims) {
        this.dims = dims;
    }

    /** Whether the factory found the local size positive, within the limits and a divisor. */
    public boolean isValid() {
        return valid;
    }

    public void setValid(boolean valid) {
        this.valid = valid;
    }

    /** Whether the local size was left open, so that an execution may lower it. */
    public boolean isLocalIsDerived() {
        return localIsDerived;
    }

    public void setLocalIsDerived(boolean localIsDerived) {
        this.localIsDerived = localIsDerived;
    }

    public int getMaxWorkGroupSize() {
        return maxWorkGroupSize;
    }

    public void setMaxWorkGroupSize(int maxWorkGroupSize) {
        this.maxWorkGroupSize = maxWorkGroupSize;
    }

    public int[] getMaxWorkItemSize() {
        return maxWorkItemSize;
    }

    public void setMaxWorkItemSize(int[] maxWorkItemSize) {
        this.maxWorkItemSize = maxWorkItemSize;
    }

    @Override
    public String toString() {
        StringJoiner global = new StringJoiner("x");
        StringJoiner local = new StringJoiner("x");
        for (int dimension = 0; dimension < dims; dimension++) {
            global.add(Integer.toString(getGlobalSize(dimension)));
            local.add(Integer.toString(getLocalSize(dimension)));
        }
        String sizes = "global:" + global + " local:" + (localIsDerived ? "(derived)" : "") + local;
        return dims == 1 ? sizes : dims + "D(" + sizes + ")";
    }

    private static int pick(int dimension, int x, int y, int z) {
        switch (dimension) {
            case 0:
                return x;
            case 1:
                return y;
            case 2:
                return z;
            default:
                return 1;
        }
    }
}
