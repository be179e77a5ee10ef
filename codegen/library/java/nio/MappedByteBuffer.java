package java.nio;

/** As in the JDK, every direct buffer of bytes is one. */
public class MappedByteBuffer extends ByteBuffer {
    MappedByteBuffer(byte[] elements, byte[] ownWritable, int offset, int capacity) {
        super(elements, ownWritable, offset, capacity);
    }

    public boolean isDirect() {
        return true;
    }

    ByteBuffer view(byte[] bytes, byte[] writableBytes, int first, int count) {
        return new MappedByteBuffer(bytes, writableBytes, first, count);
    }

    // From Java 17 on, these have this type.

    public MappedByteBuffer slice() {
        return (MappedByteBuffer) super.slice();
    }

    public MappedByteBuffer slice(int from, int count) {
        return (MappedByteBuffer) super.slice(from, count);
    }

    public MappedByteBuffer duplicate() {
        return (MappedByteBuffer) super.duplicate();
    }

    public MappedByteBuffer position(int index) {
        return (MappedByteBuffer) super.position(index);
    }

    public MappedByteBuffer limit(int index) {
        return (MappedByteBuffer) super.limit(index);
    }
}
