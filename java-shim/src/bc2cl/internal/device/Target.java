package bc2cl.internal.device;

/** An OpenCL device or a way of running in Java. Each API implements this for its own devices. */
public interface Target {
    /** How work-items run there. */
    enum Kind {
        OPENCL,
        THREAD_POOL,
        /** One after another, in the calling thread. */
        SEQUENTIAL,
        /** No work-items run: the body has another algorithm for a whole pass. */
        ALTERNATIVE
    }

    Kind kind();

    /** A few words for messages. */
    String description();

    /**
     * Only for {@link Kind#OPENCL}.
     *
     * @throws IllegalArgumentException if the program's device object is no installed device
     */
    DeviceInfo device();

    /** Only for {@link Kind#OPENCL}: whether the device is to work on the host's own arrays. */
    boolean sharesMemory();
}
