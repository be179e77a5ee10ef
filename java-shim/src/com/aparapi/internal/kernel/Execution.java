package com.aparapi.internal.kernel;

import bc2cl.internal.bridge.BridgeException;
import bc2cl.internal.bridge.KernelFault;
import bc2cl.internal.bridge.Platform;
import bc2cl.internal.bridge.Session;
import bc2cl.internal.bridge.Wrapper;
import bc2cl.internal.pool.Grid;
import bc2cl.internal.pool.KernelAccess;
import bc2cl.internal.pool.KernelCode;
import bc2cl.internal.pool.PoolLaunch;
import bc2cl.internal.pool.WorkItem;
import bc2cl.internal.shim.Bridged;
import bc2cl.internal.shim.Context;
import bc2cl.internal.shim.Log;
import bc2cl.internal.shim.Once;
import bc2cl.internal.shim.Placement;
import bc2cl.internal.shim.Route;
import bc2cl.internal.shim.RunningKernel;
import com.aparapi.Config;
import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.exception.AparapiKernelFailedException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** One call of {@code execute}: tries each device of its route, until one runs the kernel. */
final class Execution {
    private static final String STRICT_TEXT = System.getProperty("bc2cl.strict", "false").trim();
    private static final boolean STRICT =
            STRICT_TEXT.isEmpty() || STRICT_TEXT.equalsIgnoreCase("true");
    private static final boolean STRICT_IS_VALID = STRICT || STRICT_TEXT.equalsIgnoreCase("false");

    private final Stopwatch watch = new Stopwatch();
    private final KernelManager manager = KernelManager.instance();
    private final Context context = Context.current();
    private final Kernel kernel;
    private final Session session;
    private final Placement placement;
    private final KernelCode code;
    private final Grid grid;
    private final int passes;
    private Device ranOn;
    /** Null outside of tasks. */
    private RunningKernel cancellable;
    private volatile boolean onOpenCL;
    private volatile PoolLaunch pool;
    private volatile boolean stopped;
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
        if (context.lineage.isEmpty()) {
            followRoute();
        } else {
            cancellable = new RunningKernel(this::stop);
            context.lineage.run(cancellable, this::followRoute);
        }
    }

    private void followRoute() {
        Route route = placement.route(kernel, grid.range().getDevice());
        watch.reach(ProfilingEvent.INIT_JNI);
        if (grid.isEmpty() || passes == 0) {
            placement.ranOn(placement.target(kernel));
            return;
        }
        if (kernel instanceof Wrapper && WorkItem.current() != null) {
            // On a device, the inner loops of several threads would write back over each other.
            runInJava(route.devices().get(route.devices().size() - 1));
            return;
        }
        explainStart(route);
        for (Device device : route.devices()) {
            if (!(device instanceof OpenCLDevice)) {
                runInJava(device);
                return;
            }
            if (tryOpenCL(withPartners((OpenCLDevice) device, route))) {
                return;
            }
        }
    }

    /** The device, and those after it in the route that are to share its work. */
    private List<OpenCLDevice> withPartners(OpenCLDevice device, Route route) {
        List<Device> team = context.team();
        if (team.size() < 2 || !team.contains(device) || !placement.isAutomatic()) {
            return Collections.singletonList(device);
        }
        List<Device> all = route.devices();
        return all.subList(all.indexOf(device), all.size() - 1).stream().filter(team::contains)
                .map(OpenCLDevice.class::cast).collect(Collectors.toList());
    }

    private String name() {
        return Wrapper.nameOf(kernel, code.entry());
    }

    /** Where work-items ran, or null if none did. */
    Device device() {
        return ranOn;
    }

    /** Hands the times to the profile, and so to its observer. */
    void report() {
        watch.reach(ProfilingEvent.EXECUTED);
        Device device = placement.target(kernel);
        KernelDeviceProfile profile = manager.getProfile(kernel.getClass()).use(device);
        profile.record(watch);
        Reports.afterExecution(kernel, device, profile);
        if (Config.enableProfilingCSV && ranOn instanceof OpenCLDevice) {
            Reports.printCommands(kernel, Bridged.profileInfo(session.profileEvents()));
        }
    }

    void cancel() {
        cancelled = true;
        tellSession(session::cancel);
    }

    /** Unlike a cancel, this does not let the current pass end. */
    private void stop() {
        stopped = true;
        cancelled = true;
        tellSession(session::stop);
        PoolLaunch running = pool;
        if (running != null) {
            running.stop();
        }
    }

    private void tellSession(Runnable cancel) {
        // A session forgets a cancel that comes before it has started.
        while (onOpenCL && session.currentPass() == KernelRunner.PASS_ID_COMPLETED_EXECUTION) {
            Thread.yield();
        }
        synchronized (this) { // or it might reach the session's next execution
            if (onOpenCL) {
                cancel.run();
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
        if (!placement.isAutomatic() || !context.team().isEmpty()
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

    private boolean tryOpenCL(List<OpenCLDevice> devices) {
        OpenCLDevice device = devices.get(0);
        try {
            launch(devices);
        } catch (KernelFault fault) {
            arriveAt(device);
            throw grid.failure(kernel, code.entry(), fault.globalId(0), fault.globalId(1),
                    fault.globalId(2), fault.pass(), fault.getCause());
        } catch (BridgeException e) {
            giveUp(devices, e);
            return false;
        }
        arriveAt(device);
        watch.reach(ProfilingEvent.OPENCL_GENERATED, session.translatedAt());
        watch.reach(ProfilingEvent.OPENCL_COMPILED, session.builtAt());
        watch.reach(ProfilingEvent.PREPARE_EXECUTE, session.preparedAt());
        return true;
    }

    private void launch(List<OpenCLDevice> devices) throws BridgeException, KernelFault {
        session.setNeedsDevice(!mayFallBack());
        onOpenCL = true;
        try {
            if (!stopped) {
                new DeviceLaunch(session, code, context, devices)
                        .run(grid, () -> cancelled ? 1 : passes);
            }
        } finally {
            synchronized (this) {
                onOpenCL = false;
            }
        }
    }

    /** Returns if the next device may be tried. */
    private void giveUp(List<OpenCLDevice> devices, BridgeException e) {
        OpenCLDevice device = devices.get(0);
        // Of several, it may be another that has failed. The bridge leaves that out itself.
        boolean isAlone = devices.size() == 1;
        if (e.kind() == BridgeException.Kind.DEVICE_FAILED && isAlone && mayFallBack()) {
            manager.getPreferences(kernel).strikeOff(device);
        }
        if (e.hostChanged()) {
            throw new AparapiKernelFailedException(name() + " failed on "
                    + (isAlone ? device.getShortDescription() : "one of its devices")
                    + " after changing data, and so cannot be run elsewhere: " + e.getMessage(), e);
        }
        if (e.kind() == BridgeException.Kind.UNTRANSLATABLE) {
            // Several of our kernels may call one function, and only their frames differ.
            String key = kernel instanceof Wrapper ? e.getMessage().split("\n")[0] : e.getMessage();
            fallBack(key, e.getMessage(), e);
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
                    name() + " cannot run on its device, and may not fall back: " + reason, cause);
        }
        if (Once.isFirst(Wrapper.subjectOf(kernel), key)) {
            Log.warn(name() + " falls back: " + reason);
        }
    }

    private boolean mayFallBack() {
        return !STRICT && placement.mayFallBack();
    }

    private void runInJava(Device device) {
        try {
            session.leaveDevice();
            if (context.keep != null) {
                context.keep.leaveDevice();
            }
        } catch (BridgeException e) {
            throw new AparapiKernelFailedException(name() + " cannot move to Java, since its arrays"
                    + " cannot be fetched from the device: " + e.getMessage(), e);
        }
        pool = device.getType() == Device.TYPE.ALT
                ? null : new PoolLaunch(kernel, code, grid, device.getType() == Device.TYPE.SEQ);
        if (cancellable != null) {
            cancellable.moveToJava(pool);
        }
        arriveAt(device);
        watch.reach(ProfilingEvent.PREPARE_EXECUTE);
        // Work-items on this thread must be like those on any other, should they run kernels.
        Context.NONE.makeCurrent();
        Runnable releaseAtomics = pool != null ? pool.takeAtomics() : () -> { };
        try {
            for (int next = 0; next < passes && !stopped && (next == 0 || !cancelled); next++) {
                pass = next;
                if (pool != null) {
                    pool.runPass(next);
                } else {
                    runAlternative(next);
                }
            }
        } finally {
            releaseAtomics.run();
            context.makeCurrent();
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
