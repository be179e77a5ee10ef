package bc2cl.internal.loops;

import bc2cl.internal.device.Target;
import bc2cl.internal.range.NdRange;

/** Runs bodies where the program wants its functions to run. The public API provides it. */
public interface Caller {
    /** Runs one pass and waits for it. */
    void run(FunctionBody body, NdRange range);

    /** Where {@link #run} would start. */
    Target firstTarget(FunctionBody body);

    /** Runs the body there, on an OpenCL device. Returns false, with nothing done, if it cannot. */
    boolean tryOnFirstTarget(FunctionBody body, NdRange range);

    /**
     * Makes some calls, between which two arrays stay on the device. Either may be null. Only the
     * first comes back to the host.
     */
    void keeping(Object result, Object scratch, Runnable calls);
}
