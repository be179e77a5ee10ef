package com.aparapi.internal.kernel;

import bc2cl.internal.bridge.BridgeException;
import bc2cl.internal.bridge.KernelFault;
import bc2cl.internal.bridge.Platform;
import bc2cl.internal.bridge.Session;
import bc2cl.internal.pool.Grid;
import bc2cl.internal.pool.KernelCode;
import bc2cl.internal.shim.Bridged;
import bc2cl.internal.shim.Once;
import com.aparapi.Config;
import com.aparapi.device.OpenCLDevice;
import java.util.function.IntSupplier;

/**
 * Runs an execution on one OpenCL device. Most local sizes fit, so it only asks what the kernel
 * needs once a size has been refused.
 */
final class DeviceLaunch {
    private final Session session;
    private final KernelCode code;
    private final OpenCLDevice device;

    DeviceLaunch(Session session, KernelCode code, OpenCLDevice device) {
        this.session = session;
        this.code = code;
        this.device = device;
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
        session.execute(code.entry(), Bridged.device(device), device.isSharedMemory(),
                grid.globalSizes(), grid.hasGroups() ? grid.localSizes() : null, passes);
    }

    private boolean shrinkGroups(Grid grid) throws BridgeException {
        if (!grid.range().isLocalIsDerived() || !session.usesGroup(code.entry())) {
            return false;
        }
        bc2cl.internal.bridge.Device facts = Bridged.device(device);
        return grid.refit(facts.maxItemSizes(), session.compile(code.entry(), facts).maxGroupSize);
    }
}
