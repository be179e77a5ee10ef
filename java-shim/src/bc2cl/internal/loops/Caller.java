package bc2cl.internal.loops;

import bc2cl.internal.device.Target;
import bc2cl.internal.range.NdRange;
import java.util.function.Supplier;

/** Runs bodies where the program wants its functions to run. The public API provides it. */
public interface Caller {
    /**
     * Runs the work of one call of the API, which may run several bodies. If the program has named
     * no device, the work is timed as a whole under the class of its function, and goes to Java or
     * to a device as a whole; {@link #firstTarget} tells which. The probe never runs: it shows
     * the translator what the function does, before the steps take their form. It may be null.
     */
    <T> T place(Class<?> subject, int count, FunctionBody probe, Supplier<T> work);

    /** Runs one pass and waits for it. */
    void run(FunctionBody body, NdRange range);

    /** Where {@link #run} would start. */
    Target firstTarget(FunctionBody body);

    /** Whether a device may take over a body of the current work in the middle of its range. */
    boolean mayBeHandedOver();

    /** Runs it on the first target. Returns false, with nothing done, unless OpenCL can run it. */
    boolean tryOnFirstTarget(FunctionBody body, NdRange range);

    /**
     * Opens a scope for the arrays that pass between the steps of one call. If several devices are
     * named, the steps then run on the first, unless the call prefers sharing to keeping.
     */
    Keeper openScope(boolean prefersSharing);

    /** An open scope. */
    interface Keeper {
        /** Has the array stay on the device. Unless it is scratch, closing fetches it. */
        void keep(Object array, boolean isScratch);

        void close();
    }
}
