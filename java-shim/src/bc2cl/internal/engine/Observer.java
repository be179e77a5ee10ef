package bc2cl.internal.engine;

import bc2cl.internal.device.Target;
import bc2cl.internal.range.NdRange;

/** Is told of a request's progress, on the calling thread. */
public interface Observer {
    /** The work-items have run on this OpenCL device, or are about to run in Java. */
    void targetUsed(Target target);

    /** The device or its driver has failed this body, which should not be sent there again. */
    void deviceFailed(Target target);

    /** The local sizes were lowered, since those of the request are too large for the kernel. */
    void localSizesLowered(NdRange range);

    /** When a call on a device ended each of its first stages, by {@link System#nanoTime}. */
    void timed(long translatedAt, long builtAt, long gatheredAt);
}
