package com.aparapi.internal.kernel;

import com.aparapi.device.Device;
import java.util.Collections;
import java.util.List;

/** Managers to pass to {@link KernelManager#setKernelManager}. Neither loads OpenCL. */
public class KernelManagers {
    /** Runs every kernel on the thread pool. */
    public static final KernelManager JTP_ONLY = new KernelManager() {
        @Override
        protected List<Device.TYPE> getPreferredDeviceTypes() {
            return Collections.singletonList(Device.TYPE.JTP);
        }
    };

    /** Runs every kernel in the calling thread. */
    public static final KernelManager SEQUENTIAL_ONLY = new KernelManager() {
        @Override
        protected List<Device.TYPE> getPreferredDeviceTypes() {
            return Collections.singletonList(Device.TYPE.SEQ);
        }
    };

    public KernelManagers() {
    }
}
