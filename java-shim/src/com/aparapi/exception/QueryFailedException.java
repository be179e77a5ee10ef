package com.aparapi.exception;

import com.aparapi.internal.exception.AparapiException;

/** A question about a built kernel has no answer, mostly because it does not compile. */
public class QueryFailedException extends AparapiException {
    private static final long serialVersionUID = 1L;

    public QueryFailedException(String message) {
        super(message);
    }

    public QueryFailedException(String message, Throwable cause) {
        super(message, cause);
    }

    public QueryFailedException(Throwable cause) {
        super(cause);
    }
}
