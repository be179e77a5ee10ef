package bc2cl.internal.jni;

/** A kernel did not run, or did not finish, on a device. The message says why, for its author. */
public final class DeviceException extends Exception {
    private static final long serialVersionUID = 1L;

    /** What is to blame. */
    public enum Kind {
        /** The code, with this entry method and shape of instance, runs on no device. */
        UNTRANSLATABLE,
        /** This call's data or sizes do not suit the device; another call's may. */
        UNSUITABLE_INPUT,
        /** Nothing: the call was not to wait for its program, which is being built. */
        NOT_BUILT,
        /** The call was to give the JVM's bits, and the code might not. */
        INEXACT,
        /** The device or its driver has failed. */
        DEVICE_FAILED
    }

    private final Kind kind;
    private final boolean dataChanged;

    public DeviceException(Kind kind, String message) {
        this(kind, message, false);
    }

    public DeviceException(Kind kind, String message, boolean dataChanged) {
        super(message);
        this.kind = kind;
        this.dataChanged = dataChanged;
    }

    /** For an error that the native library reports. */
    public static DeviceException ofLibrary(boolean deviceFailed, String message,
            boolean dataChanged) {
        return new DeviceException(deviceFailed ? Kind.DEVICE_FAILED : Kind.UNSUITABLE_INPUT,
                message, dataChanged);
    }

    /** For a lack of memory before anything has been launched. */
    public static DeviceException whilePreparing(OutOfMemoryError full) {
        return new DeviceException(Kind.UNSUITABLE_INPUT,
                "there is too little memory to prepare the kernel: " + full.getMessage());
    }

    public Kind kind() {
        return kind;
    }

    /** Whether results were written or lost, so that the call must not be made again elsewhere. */
    public boolean dataChanged() {
        return dataChanged;
    }
}
