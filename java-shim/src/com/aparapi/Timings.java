package com.aparapi;

import com.aparapi.device.Device;
import com.aparapi.internal.kernel.KernelDeviceProfile;
import com.aparapi.internal.kernel.KernelManager;
import com.aparapi.internal.kernel.KernelProfile;
import java.lang.ref.WeakReference;

/** Answers a kernel's questions about time from the profile of its class. */
final class Timings {
    private Timings() {
    }

    static KernelProfile of(Kernel kernel) {
        return KernelManager.instance().getProfile(kernel.getClass());
    }

    static WeakReference<ProfileReport> reportOfLastThread(Kernel kernel, Device device) {
        KernelDeviceProfile profile = unobserved(kernel, device);
        return profile == null ? null : profile.getReportLastThread();
    }

    static WeakReference<ProfileReport> reportOfThisThread(Kernel kernel, Device device) {
        KernelDeviceProfile profile = unobserved(kernel, device);
        return profile == null ? null : profile.getReportCurrentThread();
    }

    static double totalOfThisThread(Kernel kernel, Device device) {
        KernelDeviceProfile profile = of(kernel).getDeviceProfile(device);
        return profile == null ? Double.NaN : profile.getCumulativeElapsedTimeAllCurrentThread();
    }

    static double totalOfAllThreads(Kernel kernel, Device device) {
        KernelDeviceProfile profile = of(kernel).getDeviceProfile(device);
        return profile == null ? Double.NaN : profile.getCumulativeElapsedTimeAllGlobal();
    }

    private static KernelDeviceProfile unobserved(Kernel kernel, Device device) {
        KernelProfile profile = of(kernel);
        return profile.getReportObserver() == null ? profile.getDeviceProfile(device) : null;
    }
}
