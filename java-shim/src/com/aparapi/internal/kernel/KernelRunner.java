package com.aparapi.internal.kernel;

import bc2cl.internal.bridge.BridgeException;
import bc2cl.internal.bridge.KernelLimits;
import bc2cl.internal.bridge.Session;
import bc2cl.internal.bridge.Wrapper;
import bc2cl.internal.pool.KernelCode;
import bc2cl.internal.shim.Bridged;
import bc2cl.internal.shim.Log;
import bc2cl.internal.shim.Once;
import com.aparapi.Config;
import com.aparapi.Kernel;
import com.aparapi.ProfileInfo;
import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.AparapiJNIException;
import com.aparapi.exception.CompileFailedException;
import com.aparapi.exception.QueryFailedException;
import com.aparapi.internal.jni.KernelRunnerJNI;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;

/**
 * What lasts between the executions of one kernel object. The methods do what those of the same
 * name in {@link Kernel} promise.
 */
public class KernelRunner extends KernelRunnerJNI {
    public static final int PASS_ID_PREPARING_EXECUTION = -2;
    public static final int PASS_ID_COMPLETED_EXECUTION = -1;
    public static final int CANCEL_STATUS_FALSE = 0;
    public static final int CANCEL_STATUS_TRUE = 1;

    /** While this is true, programs are neither loaded from the disk cache nor stored there. */
    public static boolean BINARY_CACHING_DISABLED;

    private final Kernel kernel;
    private final Session session;
    private volatile Execution running;
    private volatile boolean cancelledWhileIdle;
    private volatile boolean explicit;
    private boolean ranOnDevice;

    public KernelRunner(Kernel kernel) {
        this.kernel = kernel;
        session = new Session(kernel, warning -> {
            if (Once.isFirst(Wrapper.subjectOf(kernel), warning)) {
                Log.warn(warning);
            }
        });
        if (Config.enableProfiling || Config.enableProfilingCSV) {
            session.setProfiling(true);
        }
    }

    public synchronized Kernel execute(String entry, Range range, int passes) {
        Execution execution = new Execution(kernel, session, entry, range, passes);
        Execution outer = running; // an alternative algorithm may execute the kernel again
        running = execution;
        cancelledWhileIdle = false;
        try {
            execution.run();
        } finally {
            running = outer;
            if (execution.device() != null) {
                ranOnDevice = execution.device() instanceof OpenCLDevice;
            }
        }
        execution.report();
        if (kernel.isAutoCleanUpArrays()) {
            cleanUpArrays();
        }
        return kernel;
    }

    public synchronized Kernel compile(String entry, Device device) throws CompileFailedException {
        Stopwatch watch = new Stopwatch();
        if (build(entry, device) != null) {
            watch.reach(ProfilingEvent.OPENCL_COMPILED);
            KernelManager.instance().getProfile(kernel.getClass()).use(device)
                    .recordCompilation(watch);
        }
        return kernel;
    }

    public long getKernelMinimumPrivateMemSizeInUsePerWorkItem(Device device)
            throws QueryFailedException {
        KernelLimits limits = query(device);
        return limits == null ? 0 : limits.privateBytes;
    }

    public long getKernelLocalMemSizeInUse(Device device) throws QueryFailedException {
        KernelLimits limits = query(device);
        return limits == null ? 0 : limits.localBytes;
    }

    public int getKernelPreferredWorkGroupSizeMultiple(Device device) throws QueryFailedException {
        KernelLimits limits = query(device);
        return limits == null ? 1 : limits.preferredGroupMultiple;
    }

    public int getKernelMaxWorkGroupSize(Device device) throws QueryFailedException {
        KernelLimits limits = query(device);
        return limits == null ? device.getMaxWorkGroupSize() : limits.maxGroupSize;
    }

    public int[] getKernelCompileWorkGroupSize(Device device) throws QueryFailedException {
        KernelLimits limits = query(device);
        return limits == null ? new int[3] : limits.compiledGroupSize();
    }

    public void cancelMultiPass() {
        Execution execution = running;
        if (execution != null) {
            execution.cancel();
        } else {
            cancelledWhileIdle = true;
        }
    }

    public int getCancelState() {
        Execution execution = running;
        boolean cancelled = execution != null ? execution.isCancelled() : cancelledWhileIdle;
        return cancelled ? CANCEL_STATUS_TRUE : CANCEL_STATUS_FALSE;
    }

    public int getCurrentPass() {
        Execution execution = running;
        return execution != null ? execution.currentPass() : PASS_ID_COMPLETED_EXECUTION;
    }

    /** The pass that an OpenCL device is running, or a negative number. */
    protected int getCurrentPassRemote() {
        return session.currentPass();
    }

    public boolean isExecuting() {
        return running != null;
    }

    public void setExplicit(boolean explicit) {
        synchronized (this) {
            this.explicit = explicit;
            session.setExplicit(explicit);
            if (!explicit) { // now, or the results would later replace what the program writes
                fetching(session::leaveDevice);
            }
        }
    }

    public boolean isExplicit() {
        return explicit;
    }

    /** Takes an array of any type and depth. */
    public void put(Object array) {
        if (explicit && array != null) {
            synchronized (this) {
                fetching(() -> session.put(array));
            }
        }
    }

    /** Takes an array of any type and depth. */
    public void get(Object array) {
        if (explicit && array != null) {
            synchronized (this) {
                fetching(() -> session.get(array));
            }
        }
    }

    public List<ProfileInfo> getProfileInfo() {
        synchronized (this) {
            return explicit && ranOnDevice ? Bridged.profileInfo(session.profileEvents()) : null;
        }
    }

    public void cleanUpArrays() {
        synchronized (this) {
            if (ranOnDevice) {
                session.arrayFields().forEach(this::shrink);
            }
        }
    }

    public synchronized void dispose() {
        explicit = false;
        ranOnDevice = false;
        session.dispose();
    }

    @Override
    public String toString() {
        return "KernelRunner{" + kernel + "}";
    }

    private interface Fetch {
        void run() throws BridgeException;
    }

    private static void fetching(Fetch fetch) {
        try {
            fetch.run();
        } catch (BridgeException e) {
            throw new AparapiJNIException("Cannot fetch an array: " + e.getMessage(), e);
        }
    }

    private void shrink(Field field) {
        if (Modifier.isFinal(field.getModifiers())) {
            return;
        }
        try {
            field.setAccessible(true);
            if (field.getType().isArray()) {
                field.set(kernel, Array.newInstance(field.getType().getComponentType(), 1));
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("Cannot clean up " + field, e);
        }
    }

    private KernelLimits query(Device device) throws QueryFailedException {
        try {
            return build("run", device);
        } catch (CompileFailedException e) {
            throw new QueryFailedException(e.getMessage(), e);
        }
    }

    /** Returns null for a Java device, which needs nothing built. */
    private synchronized KernelLimits build(String entry, Device device)
            throws CompileFailedException {
        if (device == null) {
            throw new CompileFailedException("The device is null: pass kernel.getTargetDevice()");
        }
        try {
            KernelCode code = KernelCode.of(kernel.getClass(), entry);
            if (!(device instanceof OpenCLDevice)) {
                return null;
            }
            code.checkPrivateArrays(kernel);
            session.setNeedsDevice(true);
            DeviceLaunch.prepare(session, code);
            return session.compile(entry, Bridged.device(device));
        } catch (BridgeException | IllegalArgumentException | IllegalStateException e) {
            CompileFailedException failure = new CompileFailedException(e.getMessage());
            failure.initCause(e);
            throw failure;
        }
    }
}
