package com.aparapi.exception;

/** A work-item cannot pass a barrier, because another one has failed. */
public class AparapiBrokenBarrierException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public AparapiBrokenBarrierException(String message) {
        super(message);
    }

    public AparapiBrokenBarrierException(Throwable cause) {
        super(cause);
    }

    public AparapiBrokenBarrierException(String message, Throwable cause) {
        super(message, cause);
    }

    public AparapiBrokenBarrierException(String message, Throwable cause,
            boolean enableSuppression, boolean writableStackTrace) {
        super(message, cause, enableSuppression, writableStackTrace);
    }
}
