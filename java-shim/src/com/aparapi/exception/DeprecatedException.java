package com.aparapi.exception;

import com.aparapi.internal.exception.AparapiException;

/** For programs that refuse a feature which has been withdrawn. */
public class DeprecatedException extends AparapiException {
    private static final long serialVersionUID = 1L;

    public DeprecatedException(String message) {
        super(message);
    }
}
