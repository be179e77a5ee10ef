package com.aparapi.internal.kernel;

import bc2cl.internal.bridge.BridgeException;
import bc2cl.internal.bridge.KernelFault;
import bc2cl.internal.bridge.Platform;
import bc2cl.internal.bridge.Session;
import bc2cl.internal.pool.Grid;
import bc2cl.internal.pool.KernelAccess;
import bc2cl.internal.pool.KernelCode;
import bc2cl.internal.pool.PoolLaunch;
import bc2cl.internal.shim.Bridged;
import bc2cl.internal.shim.DeviceProperty;
import bc2cl.internal.shim.Log;
import bc2cl.internal.shim.Once;
import bc2cl.internal.shim.Placement;
import bc2cl.internal.shim.Route;
import com.aparapi.Config;
import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.AparapiKernelFailedException;

/** One call of {@code execute}: tries each device of its route, until one runs the kernel. */
final class Execution {
    private static final String STRICT_TEXT = System.getProperty("bc2cl.strict", "false").trim();
    private static final boolean STRICT =
            STRICT_TEXT.isEmpty() || STRICT_TEXT.equalsIgnoreCase("true");
    private static final boolean STRICT_IS_VALID = STRICT || STRICT_TEXT.equalsIgnoreCase("false");

    private final Stopwatch watch = new Stopwatch();
    private final KernelManager manager = KernelManager.instance();
    private final Kernel kernel;
    private final Session session;
    private final Placement placement;
    private final KernelCode code;
    private final Grid grid;
    private final int passes;
    private Device ranOn;
    private volatile boolean onOpenCL;
    private volatile boolean cancelled;
    private volatile int pass = KernelRunner.PASS_ID_PREPARING_EXECUTION;

    /** Throws for arguments that are wrong on every device. */
    Execution(Kernel kernel, Session session, String entry, Range range, int passes) {
        if (!STRICT_IS_VALID) {
            throw new IllegalArgumentException(
                    "bc2cl.strict must be true or false, not \"" + STRICT_TEXT + "\"");
        }
        if (passes < 0) {
            throw new IllegalArgumentException("The number of passes is negative: " + passes);
        }
        this.kernel = kernel;
        this.session = session;
        this.passes = passes;
        placement = KernelAccess.get().placement(kernel);
        grid = new Grid(range);
        code = KernelCode.of(kernel.getClass(), entry);
        code.checkPrivateArrays(kernel);
        watch.reach(ProfilingEvent.CLASS_MODEL_BUILT);
    }

    void run() {
        Route route = placement.route(kernel, grid.range().getDevice());
        watch.reach(ProfilingEvent.INIT_JNI);
        if (grid.isEmpty() || passes == 0) {
            placement.ranOn(placement.target(kernel));
            return;
        }
        explainStart(route);
        for (Device device : route.devices()) {
            if (!(device instanceof OpenCLDevice)) {
                runInJava(device);
                return;
            }
            if (tryOpenCL((OpenCLDevice) device)) {
                return;
            }
        }
    }

    /** Where work-items ran, or null if none did. */
    Device device() {
        return ranOn;
    }

    /** Hands the times to the profile, and so to its observer. */
    void report() {
        watch.reach(ProfilingEvent.EXECUTED);
        Device device = placement.target(kernel);
        KernelDeviceProfile profile = manager.getProfile(kernel.getClass()).record(device, watch);
        Reports.afterExecution(kernel, device, profile);
        if (Config.enableProfilingCSV && ranOn instanceof OpenCLDevice) {
            Reports.printCommands(kernel, Bridged.profileInfo(session.profileEvents()));
        }
    }

    void cancel() {
        cancelled = true;
        // A session forgets a cancel that comes before it has started.
        while (onOpenCL && session.currentPass() == KernelRunner.PASS_ID_COMPLETED_EXECUTION) {
            Thread.yield();
        }
        synchronized (this) { // or it might reach the session's next execution
            if (onOpenCL) {
                session.cancel();
            }
        }
    }

    boolean isCancelled() {
        return cancelled;
    }

    int currentPass() {
        int remote = onOpenCL ? session.currentPass() : -1;
        if (remote >= 0) {
            pass = remote; // so that it does not go back while the results are fetched
            return remote;
        }
        return pass;
    }

    /** A route may have fallen back before it starts, for want of a device. */
    private void explainStart(Route route) {
        if (route.missing() != null) {
            fallBack(route.missing(), route.missing(), null);
        } else if (!(route.devices().get(0) instanceof OpenCLDevice) && lacksOpenCL()) {
            String reason = "OpenCL is not available: " + Platform.unavailableReason();
            if (STRICT) {
                throw new AparapiKernelFailedException(reason);
            }
            if (Once.isFirst(Execution.class, reason)) {
                Log.warn(reason + "\nKernels run in Java instead.");
            }
        }
    }

    /** Whether the kernel is in Java only because there is no OpenCL. Loads no driver anew. */
    private boolean lacksOpenCL() {
        if (!placement.isAutomatic() || DeviceProperty.device() != null
                || manager.getPreferences(kernel).isChosenByProgram()) {
            return false;
        }
        for (Device.TYPE type : manager.getPreferredDeviceTypes()) {
            if (type.rank <= Device.TYPE.CPU.rank) {
                return Platform.unavailableReason() != null;
            }
        }
        return false;
    }

    private boolean tryOpenCL(OpenCLDevice device) {
        try {
            launch(device);
        } catch (KernelFault fault) {
            arriveAt(device);
            throw grid.failure(code, fault.globalId(0), fault.globalId(1), fault.globalId(2),
                    fault.pass(), fault.getCause());
        } catch (BridgeException e) {
            giveUp(device, e);
            return false;
        }
        arriveAt(device);
        watch.reach(ProfilingEvent.OPENCL_GENERATED, session.translatedAt());
        watch.reach(ProfilingEvent.OPENCL_COMPILED, session.builtAt());
        watch.reach(ProfilingEvent.PREPARE_EXECUTE, session.preparedAt());
        return true;
    }

    private void launch(OpenCLDevice device) throws BridgeException, KernelFault {
        onOpenCL = true;
        try {
            new DeviceLaunch(session, code, device).run(grid, () -> cancelled ? 1 : passes);
        } finally {
            synchronized (this) {
                onOpenCL = false;
            }
        }
    }

    /** Returns if the next device may be tried. */
    private void giveUp(OpenCLDevice device, BridgeException e) {
        if (e.kind() == BridgeException.Kind.DEVICE_FAILED && mayFallBack()) {
            manager.getPreferences(kernel).strikeOff(device);
        }
        if (e.hostChanged()) {
            throw new AparapiKernelFailedException(code + " failed on "
                    + device.getShortDescription() + " after changing data, and so cannot be run"
                    + " elsewhere: " + e.getMessage(), e);
        }
        if (e.kind() == BridgeException.Kind.UNTRANSLATABLE) {
            fallBack(e.getMessage(), e.getMessage(), e);
        } else {
            // The message may name sizes, which need not be the same twice.
            fallBack(e.kind() + " on " + device.getDeviceId() + " in " + code.entry(),
                    device.getShortDescription() + ": " + e.getMessage(), e);
        }
    }

    /** Logs the first fallback of a class with this key, or throws if there may be none. */
    private void fallBack(String key, String reason, Throwable cause) {
        if (!mayFallBack()) {
            throw new AparapiKernelFailedException(
                    code + " cannot run on its device, and may not fall back: " + reason, cause);
        }
        if (Once.isFirst(kernel.getClass(), key)) {
            Log.warn(code + " falls back: " + reason);
        }
    }

    private boolean mayFallBack() {
        return !STRICT && placement.mayFallBack();
    }

    private void runInJava(Device device) {
        try {
            session.leaveDevice();
        } catch (BridgeException e) {
            throw new AparapiKernelFailedException(code + " cannot move to Java, since its arrays"
                    + " cannot be fetched from the device: " + e.getMessage(), e);
        }
        PoolLaunch pool = device.getType() == Device.TYPE.ALT
                ? null : new PoolLaunch(kernel, code, grid, device.getType() == Device.TYPE.SEQ);
        arriveAt(device);
        watch.reach(ProfilingEvent.PREPARE_EXECUTE);
        for (int next = 0; next < passes && (next == 0 || !cancelled); next++) {
            pass = next;
            if (pool != null) {
                pool.runPass(next);
            } else {
                runAlternative(next);
            }
        }
    }

    private void runAlternative(int passId) {
        Kernel.KernelState state = kernel.getKernelState();
        state.setRange(grid.range());
        state.setPassId(passId);
        kernel.executeFallbackAlgorithm(grid.range(), passId);
    }

    private void arriveAt(Device device) {
        ranOn = device;
        placement.ranOn(device);
    }
}
