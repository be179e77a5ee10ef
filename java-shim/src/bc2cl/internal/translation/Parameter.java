package bc2cl.internal.translation;

import bc2cl.internal.fields.ComputedFields;
import bc2cl.internal.fields.HostField;
import bc2cl.internal.jni.Shared.ParameterKind;
import bc2cl.internal.jni.Shared.Update;
import bc2cl.internal.shape.Shape;
import bc2cl.internal.support.Primitive;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The Java form of {@code struct parameter}, which codegen/types/parameter.h explains. */
public final class Parameter {
    public final int number;
    public final ParameterKind kind;
    public final String name;
    public final Primitive stored;
    public final boolean holdsHandles;
    /** Null if this is about the objects that the kernel makes. */
    public final Shape.Node node;
    public final HostField field;
    public final boolean local;
    public final boolean written;
    public final Update update;
    public final int parent;
    public final List<Made> made = new ArrayList<>();

    /** A class of objects that the kernel may make: the Java form of {@code made_object}. */
    public static final class Made {
        public final int tag;
        public final Class<?> type;
        public final int[] fields;

        Made(int tag, Class<?> type, int[] fields) {
            this.tag = tag;
            this.type = type;
            this.fields = fields;
        }
    }

    Parameter(int number, ParameterKind kind, String name, char type, Shape.Node node,
            HostField field, boolean local, boolean written, Update update, int parent) {
        this.number = number;
        this.kind = kind;
        this.name = name;
        this.node = node;
        this.field = field;
        this.local = local;
        this.written = written;
        this.update = update;
        this.parent = parent;
        stored = Primitive.stored(type);
        holdsHandles = stored.letter != type;
    }

    public boolean isNeverResident() {
        return field != null ? field.isNeverResident() : node.isNeverResident;
    }

    /** Whether other threads may synchronise with the kernel through this field. */
    public boolean isVolatile() {
        return field != null && field.field != null
                && Modifier.isVolatile(field.field.getModifiers());
    }

    /** Whether this is the value of an {@code AtomicInteger} or an {@code AtomicLong}. */
    public boolean isAtomicValue() {
        return field != null
                && (field.owner == AtomicInteger.class || field.owner == AtomicLong.class);
    }

    /** Whether this is the seed of the random numbers that the program has not seeded. */
    public boolean isSeedOfDraws() {
        return field != null && ComputedFields.isSeedOfDraws(field.owner, field.name);
    }

    /** Where the references come from, if this holds handles; null if they are not followed. */
    public Shape.Edge edge() {
        return node.edge(field);
    }
}
