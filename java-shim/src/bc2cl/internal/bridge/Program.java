package bc2cl.internal.bridge;

import java.util.List;

/** Hand-written OpenCL C, built for one device. Thread-safe; freed when disposed or dropped. */
public final class Program {
    /** How a kernel takes one argument. */
    public enum Use {
        /** The value is a boxed primitive. */
        SCALAR,
        /** The value is a primitive array, which is sent. For global and constant memory. */
        READ,
        /** The value is a primitive array, which is sent and fetched. */
        READ_WRITE,
        /** The value is a primitive array, which only gives the size of a local buffer. */
        LOCAL
    }

    /** Fails with the compiler's log if the source does not build. */
    public Program(Device device, String source) throws BridgeException {
        throw new BridgeException(BridgeException.Kind.DEVICE_FAILED, Platform.unavailableReason());
    }

    /**
     * Runs a kernel and waits for it. The sizes have one element for each dimension; a null
     * {@code localSize} leaves that to the driver. The names label the events that are returned.
     */
    public synchronized List<ProfileEvent> run(String kernel, int[] globalSize, int[] localSize,
            String[] names, Use[] uses, Object[] values) throws BridgeException {
        throw new BridgeException(BridgeException.Kind.DEVICE_FAILED, Platform.unavailableReason());
    }

    /** Waits for a run; later calls do nothing. */
    public synchronized void dispose() {
    }
}
