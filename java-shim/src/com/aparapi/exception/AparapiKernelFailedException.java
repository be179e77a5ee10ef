package com.aparapi.exception;

/** An execution failed. If a work-item threw, the cause is that work-item's exception. */
public class AparapiKernelFailedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public AparapiKernelFailedException(String message) {
        super(message);
    }

    public AparapiKernelFailedException(String message, Throwable cause) {
        super(message, cause);
    }

    public AparapiKernelFailedException(String message, Throwable cause,
            boolean enableSuppression, boolean writableStackTrace) {
        super(message, cause, enableSuppression, writableStackTrace);
    }

    /** Keeps the trace, which shows the call to {@code execute}. */
    @Override
    public synchronized Throwable fillInStackTrace() {
        return super.fillInStackTrace();
    }
}
