package com.aparapi.internal.adapter;

import bc2cl.internal.jni.DeviceException;
import com.aparapi.exception.AparapiJNIException;

/** A step outside any execution that may have to fetch results from a device. */
public interface Fetch {
    void run() throws DeviceException;

    /** Runs the step, and throws the exception that programs expect if it fails. */
    static void orThrow(Fetch step) {
        try {
            step.run();
        } catch (DeviceException e) {
            throw new AparapiJNIException("Cannot fetch an array: " + e.getMessage(), e);
        }
    }
}
