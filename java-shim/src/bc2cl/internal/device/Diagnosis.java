package bc2cl.internal.device;

import bc2cl.internal.jni.Native;
import bc2cl.internal.jni.NativeLibrary;

/** The report of {@code bc2cl --doctor} on this machine, made by the same native code. */
public final class Diagnosis {
    private Diagnosis() {}

    /** {@code chosen} is the device where kernels would run, or null for the thread pool. */
    public static String report(DeviceInfo chosen) {
        if (NativeLibrary.problem() != null) {
            return "Kernels run on the Java thread pool: " + NativeLibrary.problem() + "\n";
        }
        Platform.all(); // which first tries the drivers in a child process, if they need that
        return Native.examineDevices(chosen == null ? 0 : chosen.id);
    }
}
