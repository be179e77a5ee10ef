package java.nio;

import bc2cl.device.Intrinsics;

/** Wider numbers may be at any index, so they are put together from single bytes. */
public class ByteBuffer extends Buffer implements Comparable<ByteBuffer> {
    private byte[] elements;
    /** This buffer, or null if it is read-only: then no store can be seen to reach its memory. */
    private ByteBuffer writable;
    private int offset;
    private boolean bigEndian;

    ByteBuffer() {}

    public native int compareTo(ByteBuffer other);

    public boolean isReadOnly() {
        return writable == null;
    }

    public byte get(int index) {
        return elements[start(index, 1)];
    }

    public char getChar(int index) {
        return (char) getShort(index);
    }

    public short getShort(int index) {
        return ordered((short) load2(start(index, 2)));
    }

    public int getInt(int index) {
        return ordered(load4(start(index, 4)));
    }

    public long getLong(int index) {
        int at = start(index, 8);
        return ordered(load4(at) & 0xffffffffL | (long) load4(at + 4) << 32);
    }

    public float getFloat(int index) {
        return Float.intBitsToFloat(getInt(index));
    }

    public double getDouble(int index) {
        return Double.longBitsToDouble(getLong(index));
    }

    public ByteBuffer put(int index, byte value) {
        target().elements[start(index, 1)] = value;
        return this;
    }

    public ByteBuffer putChar(int index, char value) {
        return putShort(index, (short) value);
    }

    public ByteBuffer putShort(int index, short value) {
        target().store2(start(index, 2), ordered(value));
        return this;
    }

    public ByteBuffer putInt(int index, int value) {
        target().store4(start(index, 4), ordered(value));
        return this;
    }

    public ByteBuffer putLong(int index, long value) {
        target().store8(start(index, 8), ordered(value));
        return this;
    }

    public ByteBuffer putFloat(int index, float value) {
        return putInt(index, Float.floatToRawIntBits(value));
    }

    public ByteBuffer putDouble(int index, double value) {
        return putLong(index, Double.doubleToRawLongBits(value));
    }

    private ByteBuffer target() {
        if (writable == null) {
            throw new ReadOnlyBufferException();
        }
        return writable;
    }

    /** Where in the elements a number of this size starts. */
    private int start(int index, int size) {
        Intrinsics.checkIndex(index, Math.max(limit - (size - 1), 0));
        return offset + index;
    }

    // Loads and stores are little-endian.

    private short ordered(short value) {
        return bigEndian ? Short.reverseBytes(value) : value;
    }

    private int ordered(int value) {
        return bigEndian ? Integer.reverseBytes(value) : value;
    }

    private long ordered(long value) {
        return bigEndian ? Long.reverseBytes(value) : value;
    }

    private int load2(int at) {
        return elements[at] & 0xff | (elements[at + 1] & 0xff) << 8;
    }

    private int load4(int at) {
        return load2(at) | load2(at + 2) << 16;
    }

    private void store2(int at, int value) {
        elements[at] = (byte) value;
        elements[at + 1] = (byte) (value >> 8);
    }

    private void store4(int at, int value) {
        store2(at, value);
        store2(at + 2, value >> 16);
    }

    private void store8(int at, long value) {
        store4(at, (int) value);
        store4(at + 4, (int) (value >> 32));
    }
}
