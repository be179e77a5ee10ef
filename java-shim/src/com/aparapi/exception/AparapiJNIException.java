package com.aparapi.exception;

/** A device failed outside an execution, as when fetching an array. */
public class AparapiJNIException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public AparapiJNIException(String message) {
        super(message);
    }

    public AparapiJNIException(String message, Throwable cause) {
        super(message, cause);
    }

    public AparapiJNIException(String message, Throwable cause,
            boolean enableSuppression, boolean writableStackTrace) {
        super(message, cause, enableSuppression, writableStackTrace);
    }
}
