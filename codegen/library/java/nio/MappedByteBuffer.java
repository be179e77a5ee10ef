package java.nio;

/** As in the JDK, every direct buffer of bytes is one. */
public class MappedByteBuffer extends ByteBuffer {
    MappedByteBuffer() {}
}
