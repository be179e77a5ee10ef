package com.aparapi;

import com.aparapi.device.Device;
import java.lang.ref.WeakReference;

/** Receives a report of each execution of a kernel class. */
public interface IProfileReportObserver {
    /**
     * Called on the executing thread, before {@code execute} returns. That thread's next execution
     * overwrites the report: clone it to keep it.
     */
    void receiveReport(Class<? extends Kernel> kernelClass, Device device,
            WeakReference<ProfileReport> report);
}
