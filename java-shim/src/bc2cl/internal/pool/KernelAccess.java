package bc2cl.internal.pool;

import bc2cl.internal.shim.Placement;
import com.aparapi.Kernel;

/** The private parts of a {@link Kernel}, which installs the one instance as it is initialised. */
public abstract class KernelAccess {
    private static KernelAccess installed;

    protected KernelAccess() {
    }

    public static void install(KernelAccess access) {
        if (installed == null) {
            installed = access;
        }
    }

    /** Only for callers that hold a kernel. */
    public static KernelAccess get() {
        return installed;
    }

    public abstract Placement placement(Kernel kernel);

    /** Makes a copy of a kernel report the ids of a work-item. */
    public abstract void attach(Kernel copy, WorkItem workItem);

    /** Copies the fields, without calling any override of {@code clone}. */
    public abstract Kernel shallowCopy(Kernel kernel);

    /** Calls {@code run} on an attached copy for one or more ids of dimension 0. */
    public abstract void runRow(Kernel copy, int from, int to);
}
