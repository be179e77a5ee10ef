package com.aparapi.device;

import com.aparapi.Range;
import com.aparapi.internal.kernel.KernelManager;

/** Somewhere that kernels run. Devices are equal if their ids are, and sort best first. */
public abstract class Device implements Comparable<Device> {
    protected TYPE type = TYPE.UNKNOWN;
    protected int maxWorkGroupSize;
    protected int maxWorkItemDimensions;
    protected int[] maxWorkItemSize = new int[3];

    /** The kinds of device. */
    public enum TYPE {
        UNKNOWN(Integer.MAX_VALUE),
        /** An OpenCL graphics processor. */
        GPU(2),
        /** The processor, through OpenCL. */
        CPU(3),
        /** The Java thread pool. */
        JTP(5),
        /** The calling thread. */
        SEQ(6),
        /** An OpenCL accelerator. */
        ACC(1),
        /** A kernel's alternative algorithm. */
        ALT(4);

        /** Lower is better. */
        public final int rank;

        TYPE(int rank) {
            this.rank = rank;
        }
    }

    public Device() {
    }

    /**
     * The device that kernels try first.
     *
     * @deprecated Use {@link KernelManager#bestDevice}.
     */
    @Deprecated
    public static Device best() {
        return KernelManager.instance().bestDevice();
    }

    /**
     * The most preferred GPU, or null.
     *
     * @deprecated Use {@link KernelManager#bestDevice} or {@link OpenCLDevice#listDevices}.
     */
    @Deprecated
    public static Device bestGPU() {
        return KernelManager.DeprecatedMethods.bestGPU();
    }

    /**
     * The most preferred device of a type, or null.
     *
     * @deprecated Use {@link OpenCLDevice#listDevices}.
     */
    @Deprecated
    public static Device first(TYPE type) {
        return KernelManager.DeprecatedMethods.firstDevice(type);
    }

    /**
     * The most preferred GPU, or null.
     *
     * @deprecated Use {@link OpenCLDevice#listDevices}.
     */
    @Deprecated
    public static Device firstGPU() {
        return first(TYPE.GPU);
    }

    /**
     * The most preferred OpenCL CPU, or null.
     *
     * @deprecated Use {@link OpenCLDevice#listDevices}.
     */
    @Deprecated
    public static Device firstCPU() {
        return first(TYPE.CPU);
    }

    /**
     * Always throws {@link UnsupportedOperationException}, as programs expect.
     *
     * @deprecated Use {@link OpenCLDevice#listDevices}.
     */
    @Deprecated
    public static Device bestACC() {
        throw new UnsupportedOperationException("Use OpenCLDevice.listDevices(Device.TYPE.ACC)");
    }

    /** A few words for people. */
    public abstract String getShortDescription();

    public abstract long getDeviceId();

    public TYPE getType() {
        return type;
    }

    public void setType(TYPE type) {
        this.type = type;
    }

    public int getMaxWorkItemDimensions() {
        return maxWorkItemDimensions;
    }

    public void setMaxWorkItemDimensions(int dimensions) {
        maxWorkItemDimensions = dimensions;
    }

    /** The most work-items in a group. A kernel may allow fewer. */
    public int getMaxWorkGroupSize() {
        return maxWorkGroupSize;
    }

    public void setMaxWorkGroupSize(int size) {
        maxWorkGroupSize = size;
    }

    /** The largest local size in each dimension. */
    public int[] getMaxWorkItemSize() {
        return maxWorkItemSize;
    }

    public void setMaxWorkItemSize(int[] sizes) {
        maxWorkItemSize = sizes;
    }

    public Range createRange(int width) {
        return Range.create(this, width);
    }

    public Range createRange(int width, int localWidth) {
        return Range.create(this, width, localWidth);
    }

    public Range createRange2D(int width, int height) {
        return Range.create2D(this, width, height);
    }

    public Range createRange2D(int width, int height, int localWidth, int localHeight) {
        return Range.create2D(this, width, height, localWidth, localHeight);
    }

    public Range createRange3D(int width, int height, int depth) {
        return Range.create3D(this, width, height, depth);
    }

    public Range createRange3D(
            int width, int height, int depth, int localWidth, int localHeight, int localDepth) {
        return Range.create3D(this, width, height, depth, localWidth, localHeight, localDepth);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Device && getDeviceId() == ((Device) other).getDeviceId();
    }

    @Override
    public int hashCode() {
        return Long.hashCode(getDeviceId());
    }

    @Override
    public int compareTo(Device other) {
        int byRank = Integer.compare(type.rank, other.type.rank);
        return byRank != 0 ? byRank : Long.compare(getDeviceId(), other.getDeviceId());
    }
}
