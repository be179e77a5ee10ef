package bc2cl.internal.builtins;

/**
 * OpenCL's work-item functions, for our own bodies. Only a device can call these: the translator
 * uses the device library's class of this name.
 */
public final class WorkItemFunctions {
    private WorkItemFunctions() {
    }

    public static native int globalX();

    public static native int globalY();

    public static native int globalZ();

    public static native int localX();

    public static native int groupX();

    public static native void barrier();
}
