package bc2cl.internal.engine;

import bc2cl.internal.device.Target;
import bc2cl.internal.range.NdRange;

/** Hears, on the calling thread, how a request is getting on. */
public interface Observer {
    /** The work-items have run on this OpenCL device, or are about to run in Java. */
    void arrivedAt(Target target);

    /** The device or its driver has failed this body, which should not be sent there again. */
    void deviceFailed(Target target);

    /** The local sizes were derived anew, since the kernel does not fit those of the request. */
    void regrouped(NdRange range);

    /** When a call on a device ended each of its first stages, by {@link System#nanoTime}. */
    void timed(long translatedAt, long builtAt, long gatheredAt);
}
