package bc2cl.internal.bridge;

import java.util.ArrayList;
import java.util.List;

/** The Java form of {@code struct parameter}, which codegen/translation.h explains. */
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
    /** Whether the kernel only adds to it, atomically. */
    boolean counter;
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

    /** Where the references come from, if this holds handles to host objects. */
    Shape.Edge edge() {
        return node.edge(field);
    }
}
