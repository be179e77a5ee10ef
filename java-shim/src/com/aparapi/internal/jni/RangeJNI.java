package com.aparapi.internal.jni;

/** The fields of a {@link com.aparapi.Range}, under the names that its subclasses know. */
public abstract class RangeJNI {
    protected int globalSize_0 = 1;
    protected int localSize_0 = 1;
    protected int globalSize_1 = 1;
    protected int localSize_1 = 1;
    protected int globalSize_2 = 1;
    protected int localSize_2 = 1;
    protected int dims;
    protected boolean valid = true;
    protected boolean localIsDerived;

    public RangeJNI() {
    }
}
