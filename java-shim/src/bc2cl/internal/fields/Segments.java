package bc2cl.internal.fields;

import bc2cl.internal.support.Primitive;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Answers what the device library's class {@code Host} asks about memory segments and layouts. It
 * goes through reflection, since this jar also runs on JDKs that have none.
 */
public final class Segments {
    /** Null before JDK 19. */
    private static final Class<?> SEGMENT = BufferInternals.type("java.lang.foreign.MemorySegment");

    private Segments() {}

    /** The array or buffer that a kernel takes this segment for; null for any other object. */
    public static Object contentsOf(Object object) {
        if (SEGMENT == null || !SEGMENT.isInstance(object)) {
            return null;
        }
        return arrayOf(object) != null ? arrayOf(object) : bytesOf(object);
    }

    /** Null for a name that is none of those. */
    static HostField field(Class<?> owner, String name, String descriptor) {
        if (name.equals("bytesOf()")) {
            return HostField.computed(owner, name, descriptor, ByteBuffer.class, Segments::bytesOf);
        }
        if (name.equals("addressOf()")) {
            return ComputedFields.number(owner, name, descriptor, false,
                segment -> (Long) call("MemorySegment", "address", segment));
        }
        if (name.equals("alignmentOf()")) {
            return ComputedFields.number(owner, name, descriptor, false,
                layout -> (Long) call("MemoryLayout", "byteAlignment", layout));
        }
        if (name.equals("isBigEndian()")) {
            return ComputedFields.number(owner, name, descriptor, false,
                layout -> call("ValueLayout", "order", layout) == ByteOrder.BIG_ENDIAN ? 1 : 0);
        }
        for (Primitive element : Primitive.values()) {
            Class<?> type = element.arrayType;
            if (name.equals(type.getComponentType().getName() + "ArrayOf()")) {
                return HostField.computed(owner, name, descriptor, type, segment -> {
                    Object array = arrayOf(segment);
                    return type.isInstance(array) ? array : null;
                });
            }
        }
        return null;
    }

    /** A view keeps the segment's arena, so a launch holds that open as for any buffer. */
    private static ByteBuffer bytesOf(Object segment) {
        Object array = arrayOf(segment);
        if (array != null && !(array instanceof byte[])
                || (Long) call("MemorySegment", "byteSize", segment) > Integer.MAX_VALUE - 8) {
            return null;
        }
        return ((ByteBuffer) call("MemorySegment", "asByteBuffer", segment))
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The field has the array even if the segment is read-only, which heapBase() then hides. */
    private static Object arrayOf(Object segment) {
        return (Boolean) call("MemorySegment", "isNative", segment) ? null
                : Heap.BASE.getReference(segment);
    }

    private static Object call(String type, String method, Object receiver) {
        try {
            return Class.forName("java.lang.foreign." + type).getMethod(method).invoke(receiver);
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError("this JDK's " + type + " has no usable " + method, failure);
        }
    }

    private static final class Heap {
        static final HostField BASE = findBase();

        private static HostField findBase() {
            try {
                return HostField.find(Class.forName("jdk.internal.foreign.HeapMemorySegmentImpl"),
                        "base", "Ljava/lang/Object;", false);
            } catch (ClassNotFoundException absent) {
                throw new LinkageError("this JDK keeps its heap segments otherwise", absent);
            }
        }
    }
}
