package com.aparapi.internal.kernel;

import bc2cl.internal.bridge.BridgeException;
import bc2cl.internal.bridge.Call;
import bc2cl.internal.bridge.KernelFault;
import bc2cl.internal.bridge.Platform;
import bc2cl.internal.bridge.Session;
import bc2cl.internal.bridge.Target;
import bc2cl.internal.pool.Grid;
import bc2cl.internal.pool.KernelCode;
import bc2cl.internal.shim.Bridged;
import bc2cl.internal.shim.Context;
import bc2cl.internal.shim.Once;
import com.aparapi.Config;
import com.aparapi.device.OpenCLDevice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/**
 * Runs an execution on one OpenCL device and its partners. Most local sizes fit, so it only asks
 * what the kernel needs once a size has been refused.
 */
final class DeviceLaunch {
    private final Session session;
    private final KernelCode code;
    private final Context context;
    private final List<OpenCLDevice> devices;

    DeviceLaunch(Session session, KernelCode code, Context context, List<OpenCLDevice> devices) {
        this.session = session;
        this.code = code;
        this.context = context;
        this.devices = devices;
    }

    /** Acts on the switches that bear on a build: the cache's, and printing the source once. */
    static void prepare(Session session, KernelCode code) throws BridgeException {
        Platform.useDiskCache(!KernelRunner.BINARY_CACHING_DISABLED);
        if (Config.enableShowGeneratedOpenCL) {
            String source = session.source(code.entry());
            if (Once.isFirst(code.kernelClass(), source)) {
                System.out.println(source);
            }
        }
    }

    /** The number of passes is asked for each attempt, since a cancel lowers it. */
    void run(Grid grid, IntSupplier passes) throws BridgeException, KernelFault {
        prepare(session, code);
        if (!grid.hasGroups() && session.usesGroup(code.entry())) {
            grid.requireGroups();
        }
        try {
            launch(grid, passes.getAsInt());
        } catch (BridgeException e) {
            if (e.kind() != BridgeException.Kind.UNSUITABLE_INPUT || e.hostChanged()
                    || !shrinkGroups(grid)) {
                throw e;
            }
            launch(grid, passes.getAsInt());
        }
    }

    private void launch(Grid grid, int passes) throws BridgeException, KernelFault {
        List<Target> targets = new ArrayList<>(devices.size());
        for (OpenCLDevice device : devices) {
            targets.add(Bridged.target(device));
        }
        Call call = new Call(code.entry(), targets, grid.globalSizes(),
                grid.hasGroups() ? grid.localSizes() : null, passes);
        session.execute(
                call.within(context.keep, context.names).stoppable(!context.lineage.isEmpty()));
    }

    private boolean shrinkGroups(Grid grid) throws BridgeException {
        if (!grid.range().isLocalIsDerived() || !session.usesGroup(code.entry())) {
            return false;
        }
        bc2cl.internal.bridge.Device facts = Bridged.device(devices.get(0));
        return grid.refit(facts.maxItemSizes(), session.compile(code.entry(), facts).maxGroupSize);
    }
}
