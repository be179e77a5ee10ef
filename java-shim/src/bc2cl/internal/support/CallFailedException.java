package bc2cl.internal.support;

/** A call has failed for good. Each API throws its own exception with this message and cause. */
public final class CallFailedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CallFailedException(String message, Throwable cause) {
        super(message, cause);
    }
}
