package com.aparapi.internal.jni;

/** The superclass that compiled programs expect a platform to have. */
public abstract class OpenCLJNI {
    protected OpenCLJNI() {
    }
}
