package bc2cl.internal.builtins;

import bc2cl.device.Intrinsics;

/** The ids and the barrier of the jar's own bodies, which are no subclasses of Kernel. */
public final class WorkItemFunctions {
    private WorkItemFunctions() {}

    public static int globalX() {
        return Intrinsics.globalId(0);
    }

    public static int globalY() {
        return Intrinsics.globalId(1);
    }

    public static int globalZ() {
        return Intrinsics.globalId(2);
    }

    public static int localX() {
        return Intrinsics.localId(0);
    }

    public static int groupX() {
        return Intrinsics.groupId(0);
    }

    public static void barrier() {
        Intrinsics.barrier();
    }
}
