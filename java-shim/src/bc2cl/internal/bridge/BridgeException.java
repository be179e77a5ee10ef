package bc2cl.internal.bridge;

/** A kernel did not run, or did not finish, on a device. The message says why, for its author. */
public final class BridgeException extends Exception {
    private static final long serialVersionUID = 1L;

    /** What is to blame. */
    public enum Kind {
        /** The code, with this entry method and shape of instance, runs on no device. */
        UNTRANSLATABLE,
        /** This call's data or sizes do not suit the device; another call's may. */
        UNSUITABLE_INPUT,
        /** The device or its driver. */
        DEVICE_FAILED
    }

    private final Kind kind;
    private final boolean hostChanged;

    BridgeException(Kind kind, String message) {
        this(kind, message, false);
    }

    BridgeException(Kind kind, String message, boolean hostChanged) {
        super(message);
        this.kind = kind;
        this.hostChanged = hostChanged;
    }

    public Kind kind() {
        return kind;
    }

    /** Whether results were written or lost, so that the call must not be made again elsewhere. */
    public boolean hostChanged() {
        return hostChanged;
    }
}
