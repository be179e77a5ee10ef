package bc2cl.internal.bridge;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The Java form of {@code struct parameter}, which codegen/types/parameter.h explains. */
final class Parameter {
    /** In the order of {@code enum parameter_kind}. */
    enum Kind { FIELD, LENGTH, SHORTEST, LONGEST, ELEMENTS, OFFSETS, COLUMN, MADE }

    final int number;
    final Kind kind;
    final String name;
    final Primitive stored;
    final boolean holdsHandles;
    /** Null for the field of a made object. */
    Shape.Node node;
    HostField field;
    boolean local;
    boolean written;
    Update update;
    int parent;
    final List<Made> made = new ArrayList<>();

    /** A class of objects that the kernel may store in this buffer of handles. */
    static final class Made {
        final int tag;
        final Class<?> type;
        /** Parameters. */
        final int[] fields;

        Made(int tag, Class<?> type, int[] fields) {
            this.tag = tag;
            this.type = type;
            this.fields = fields;
        }
    }

    Parameter(int number, Kind kind, String name, char type) {
        this.number = number;
        this.kind = kind;
        this.name = name;
        stored = Primitive.stored(type);
        holdsHandles = stored.letter != type;
    }

    /** Whether its data never stays on a device. */
    boolean travels() {
        return field != null ? field.travels() : node.travels;
    }

    /** Whether other threads may synchronise with the kernel through this field. */
    boolean isVolatile() {
        return field != null && field.field != null
                && Modifier.isVolatile(field.field.getModifiers());
    }

    /** Whether this is the number in atomic objects. */
    boolean isAtomicValue() {
        return field != null
                && (field.owner == AtomicInteger.class || field.owner == AtomicLong.class);
    }

    /** Where the references come from, if this holds handles to host objects. */
    Shape.Edge edge() {
        return node.edge(field);
    }
}
