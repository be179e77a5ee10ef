package com.aparapi.internal.kernel;

import bc2cl.internal.engine.Control;
import com.aparapi.Kernel;
import com.aparapi.ProfileInfo;
import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.exception.CompileFailedException;
import com.aparapi.exception.QueryFailedException;
import com.aparapi.internal.jni.KernelRunnerJNI;
import java.lang.reflect.Array;
import java.util.List;

/** Another way to call the methods of one {@link Kernel}, with which it shares all its state. */
public class KernelRunner extends KernelRunnerJNI {
    public static final int PASS_ID_PREPARING_EXECUTION = Control.PREPARING;
    public static final int PASS_ID_COMPLETED_EXECUTION = -1;
    public static final int CANCEL_STATUS_FALSE = 0;
    public static final int CANCEL_STATUS_TRUE = 1;

    /** While this is true, programs are neither loaded from the disk cache nor stored there. */
    public static boolean BINARY_CACHING_DISABLED;

    private final Kernel kernel;

    public KernelRunner(Kernel kernel) {
        this.kernel = kernel;
    }

    public synchronized Kernel execute(String entry, Range range, int passes) {
        return kernel.execute(entry, range, passes);
    }

    public synchronized Kernel compile(String entry, Device device) throws CompileFailedException {
        return kernel.compile(entry, device);
    }

    public long getKernelMinimumPrivateMemSizeInUsePerWorkItem(Device device)
            throws QueryFailedException {
        return kernel.getKernelMinimumPrivateMemSizeInUsePerWorkItem(device);
    }

    public long getKernelLocalMemSizeInUse(Device device) throws QueryFailedException {
        return kernel.getKernelLocalMemSizeInUse(device);
    }

    public int getKernelPreferredWorkGroupSizeMultiple(Device device) throws QueryFailedException {
        return kernel.getKernelPreferredWorkGroupSizeMultiple(device);
    }

    public int getKernelMaxWorkGroupSize(Device device) throws QueryFailedException {
        return kernel.getKernelMaxWorkGroupSize(device);
    }

    public int[] getKernelCompileWorkGroupSize(Device device) throws QueryFailedException {
        return kernel.getKernelCompileWorkGroupSize(device);
    }

    public void cancelMultiPass() {
        kernel.cancelMultiPass();
    }

    public int getCancelState() {
        return kernel.getCancelState();
    }

    public int getCurrentPass() {
        return kernel.getCurrentPass();
    }

    /** The same as {@link #getCurrentPass}. */
    protected int getCurrentPassRemote() {
        return kernel.getCurrentPass();
    }

    public boolean isExecuting() {
        return kernel.isExecuting();
    }

    public void setExplicit(boolean explicit) {
        kernel.setExplicit(explicit);
    }

    public boolean isExplicit() {
        return kernel.isExplicit();
    }

    /** Takes an array of any type and depth. */
    public void put(Object array) {
        kernel.put(asOnlyRow(array));
    }

    /** Takes an array of any type and depth. */
    public void get(Object array) {
        kernel.get(asOnlyRow(array));
    }

    public List<ProfileInfo> getProfileInfo() {
        return kernel.getProfileInfo();
    }

    public void cleanUpArrays() {
        kernel.cleanUpArrays();
    }

    public synchronized void dispose() {
        kernel.dispose();
    }

    @Override
    public String toString() {
        return "KernelRunner{" + kernel + "}";
    }

    /** A kernel puts and gets the rows of an array of arrays, whatever their type. */
    private static Object[] asOnlyRow(Object array) {
        if (array == null) {
            return null;
        }
        Object[] rows = (Object[]) Array.newInstance(array.getClass(), 1);
        rows[0] = array;
        return rows;
    }
}
