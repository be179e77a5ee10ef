package com.aparapi.internal.analysis;

import com.aparapi.Kernel;
import com.aparapi.device.Device;

/** Runs a {@link Kernel.Entry} on behalf of the kernel that it belongs to. */
public final class EntryKernel extends Kernel {
    private final Kernel owner;
    private final Entry entry;

    public EntryKernel(Kernel owner, Entry entry) {
        this.owner = owner;
        this.entry = entry;
    }

    @Override
    public void run() {
        entry.run();
    }

    @Override
    public boolean isAllowDevice(Device device) {
        return owner.isAllowDevice(device);
    }
}
