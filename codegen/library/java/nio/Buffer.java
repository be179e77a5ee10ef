package java.nio;

import bc2cl.device.MadeOnly;

/**
 * A buffer. In one of the host's, the numbers are the JDK's own fields, and the references are made
 * up by the host, so that to the translator its memory is one more array. All work-items may share
 * such a buffer, so moving it is an exit, as is misuse for which each JDK has its own words.
 */
public abstract class Buffer {
    int position;
    int limit;
    final int capacity;
    int mark;

    Buffer(int capacity) {
        this.capacity = capacity;
        limit = capacity;
        mark = -1;
    }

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

    @MadeOnly
    public Buffer position(int index) {
        require(index >= 0 && index <= limit);
        position = index;
        mark = mark > index ? -1 : mark;
        return this;
    }

    @MadeOnly
    public Buffer limit(int index) {
        require(index >= 0 && index <= capacity);
        if (index > reach()) {
            pastTheLimitThatADirectBufferHad();
        }
        limit = index;
        position = Math.min(position, index);
        mark = mark > index ? -1 : mark;
        return this;
    }

    @MadeOnly
    public Buffer mark() {
        mark = position;
        return this;
    }

    @MadeOnly
    public Buffer reset() {
        require(mark >= 0);
        position = mark;
        return this;
    }

    @MadeOnly
    public Buffer rewind() {
        position = 0;
        mark = -1;
        return this;
    }

    @MadeOnly
    public Buffer flip() {
        limit = position;
        return rewind();
    }

    @MadeOnly
    public Buffer clear() {
        return limit(capacity).rewind();
    }

    /** How many of its elements are on the device. */
    int reach() {
        return capacity;
    }

    /** Whether this array holds its elements, so that a copy between the two could overlap. */
    boolean isOn(Object array) {
        return false;
    }

    /** Moves past elements that are to be read, and gives the index of the first. */
    final int nextToGet(int count) {
        int first = position;
        if (count > limit - first) {
            throw new BufferUnderflowException();
        }
        position = first + count;
        return first;
    }

    final int nextToPut(int count) {
        int first = position;
        require(!isReadOnly());
        if (count > limit - first) {
            throw new BufferOverflowException();
        }
        position = first + count;
        return first;
    }

    final void requireWritable() {
        if (isReadOnly()) {
            throw new ReadOnlyBufferException();
        }
    }

    static void requireRange(int from, int count, int length) {
        require(from >= 0 && count >= 0 && count <= length - from);
    }

    static void require(boolean holds) {
        if (!holds) {
            misuse();
        }
    }

    private static native void misuse();

    private static native void pastTheLimitThatADirectBufferHad();

    // These three are native so that a call is refused rather than answered by Object.

    public native boolean equals(Object other);

    public native int hashCode();

    public native String toString();
}
