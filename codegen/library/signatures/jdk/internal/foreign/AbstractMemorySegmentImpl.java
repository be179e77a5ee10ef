package jdk.internal.foreign;

/** The superclass of all memory segments, from Java 22 on. */
public abstract class AbstractMemorySegmentImpl {
    public abstract long byteSize();

    public abstract boolean isNative();

    public abstract boolean isReadOnly();
}
