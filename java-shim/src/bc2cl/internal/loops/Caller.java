package bc2cl.internal.loops;

import bc2cl.internal.device.Target;
import bc2cl.internal.range.NdRange;

/** Runs bodies where the program wants its functions to run. The public API provides it. */
public interface Caller {
    /** Runs one pass and waits for it. */
    void run(FunctionBody body, NdRange range);

    /** Where {@link #run} would start. */
    Target firstTarget(FunctionBody body);

    /** Runs the body on that target. Returns false, with nothing done, unless OpenCL can run it. */
    boolean tryOnFirstTarget(FunctionBody body, NdRange range);

    /** Opens a scope for the arrays that pass between the steps of one call. */
    Keeper openScope();

    /** An open scope. */
    interface Keeper {
        /** Has the array stay on the device. Unless it is scratch, closing fetches it. */
        void keep(Object array, boolean isScratch);

        void close();
    }
}
