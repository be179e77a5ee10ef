package bc2cl.internal.fields;

import bc2cl.internal.jni.Native;
import bc2cl.internal.support.Primitive;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.MappedByteBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;

/** One java.nio buffer class, as the device library in codegen/library/java/nio/ declares it. */
public final class BufferKind<T extends Buffer> {
    private static final BufferKind<?>[] ALL = {
        // The order of a buffer of bytes is a field that the kernel reads.
        new BufferKind<>(ByteBuffer.class, Primitive.BYTE, Primitive.BYTE,
            bytes -> ByteOrder.nativeOrder(), ByteBuffer::get),
        new BufferKind<>(CharBuffer.class, Primitive.CHAR, Primitive.CHAR, CharBuffer::order,
                CharBuffer::get),
        new BufferKind<>(ShortBuffer.class, Primitive.SHORT, Primitive.SHORT, ShortBuffer::order,
                ShortBuffer::get),
        new BufferKind<>(IntBuffer.class, Primitive.INT, Primitive.INT, IntBuffer::order,
                IntBuffer::get),
        new BufferKind<>(LongBuffer.class, Primitive.LONG, Primitive.LONG, LongBuffer::order,
                LongBuffer::get),
        new BufferKind<>(FloatBuffer.class, Primitive.FLOAT, Primitive.INT, FloatBuffer::order,
                FloatBuffer::get),
        new BufferKind<>(DoubleBuffer.class, Primitive.DOUBLE, Primitive.LONG, DoubleBuffer::order,
                DoubleBuffer::get),
    };

    private final Class<T> type;
    private final Primitive element;
    private final Primitive bits;
    private final Function<T, ByteOrder> order;
    private final ObjIntConsumer<T> get;
    /** The JDK's field for the backing array, since {@code array()} throws if it is read-only. */
    private final HostField array;

    private BufferKind(Class<T> type, Primitive element, Primitive bits,
            Function<T, ByteOrder> order, ObjIntConsumer<T> get) {
        this.type = type;
        this.element = element;
        this.bits = bits;
        this.order = order;
        this.get = get;
        array = HostField.find(type, "hb", "[" + element.letter, false);
    }

    /** Null for Buffer itself. */
    private static BufferKind<?> of(Class<?> type) {
        for (BufferKind<?> kind : ALL) {
            if (kind.type.isAssignableFrom(type)) {
                return kind;
            }
        }
        return null;
    }

    /** The device library's class; or if the elements are hidden, the JDK's, which is refused. */
    public static Class<?> classOf(Buffer buffer) {
        BufferKind<?> kind = of(buffer.getClass());
        if (buffer.isDirect()) {
            return buffer instanceof MappedByteBuffer ? MappedByteBuffer.class : kind.type;
        }
        return kind.array.getReference(buffer) != null ? kind.type : buffer.getClass();
    }

    /**
     * What a shape has for the buffer's elements: the array that it wraps, or its direct memory up
     * to the limit and up to the capacity. Empty if the JDK hides them.
     */
    public static List<Object> memoryOf(Buffer buffer) {
        return of(buffer.getClass()).wholeMemory(buffer);
    }

    /** Reads an element, so that the JVM throws if the memory is freed, truncated or confined. */
    public static void touch(Buffer buffer) {
        of(buffer.getClass()).readLast(buffer);
    }

    /** A field that the device library declares and the JDK does not; null for any other name. */
    static HostField libraryField(Class<?> owner, String name, String descriptor) {
        BufferKind<?> kind = of(owner);
        switch (name) {
            case "elements":
                return HostField.computed(owner, name, descriptor, kind.element.arrayType,
                    buffer -> kind.memory((Buffer) buffer, false));
            case "swapped":
                return HostField.computed(owner, name, descriptor, kind.bits.arrayType,
                    buffer -> kind.memory((Buffer) buffer, true));
            case "writable":
                return HostField.computed(owner, name, descriptor, owner,
                    buffer -> ((Buffer) buffer).isReadOnly() ? null : buffer);
            case "ownWritable":
                return HostField.computed(owner, name, descriptor, byte[].class, buffer -> null);
            default:
                return null;
        }
    }

    private Object memory(Buffer buffer, boolean swapped) {
        if (swapped != isSwapped(buffer)) {
            return null;
        }
        return buffer.isDirect() ? direct(buffer, buffer.limit()) : array.getReference(buffer);
    }

    private List<Object> wholeMemory(Buffer buffer) {
        if (buffer.isDirect()) {
            return Arrays.asList(direct(buffer, buffer.limit()), direct(buffer, buffer.capacity()));
        }
        Object wrapped = array.getReference(buffer);
        return wrapped != null ? Collections.singletonList(wrapped) : Collections.emptyList();
    }

    private DirectMemory direct(Buffer buffer, int length) {
        return DirectMemory.of(Native.bufferAddress(buffer), isSwapped(buffer) ? bits : element,
                length);
    }

    private boolean isSwapped(Buffer buffer) {
        return order.apply(type.cast(buffer)) != ByteOrder.nativeOrder();
    }

    private void readLast(Buffer buffer) {
        get.accept(type.cast(buffer), buffer.limit() - 1);
    }
}
