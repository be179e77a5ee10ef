package java.nio;

/**
 * A buffer of the host's. Its numbers are the JDK's own fields, which a kernel cannot change; its
 * references are made up by the host, so that to the translator its memory is one more array.
 */
public abstract class Buffer {
    int position;
    int limit;
    int capacity;

    Buffer() {}

    public final int position() {
        return position;
    }

    public final int limit() {
        return limit;
    }

    public final int capacity() {
        return capacity;
    }

    public final int remaining() {
        return limit - position;
    }

    public final boolean hasRemaining() {
        return position < limit;
    }

    public abstract boolean isReadOnly();

    // These three are native so that a call is refused rather than answered by Object.

    public native boolean equals(Object other);

    public native int hashCode();

    public native String toString();
}
