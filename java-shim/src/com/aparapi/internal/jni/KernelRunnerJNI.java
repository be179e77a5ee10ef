package com.aparapi.internal.jni;

/** The superclass that compiled programs expect a kernel runner to have. */
public abstract class KernelRunnerJNI {
    protected KernelRunnerJNI() {
    }
}
