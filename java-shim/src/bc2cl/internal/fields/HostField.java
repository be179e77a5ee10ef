package bc2cl.internal.fields;

import bc2cl.internal.builtins.Printer;
import bc2cl.internal.jni.Native;
import bc2cl.internal.support.Primitive;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.UnaryOperator;

/**
 * Reads and writes one field, whatever its modifiers and its module say, in a few nanoseconds.
 * Primitive values are bits, as {@link Primitive} has them. For a static field the object is
 * ignored. A computed field can only be read.
 */
public abstract class HostField {
    /** Null for one that no class declares, whose value is computed. */
    public final Field field;
    public final Class<?> owner;
    public final String name;
    public final Class<?> type;
    public final String descriptor;
    /** Tells this field from one that it hides, and from one that differs only in type. */
    public final String key;
    public final boolean isStatic;
    /** Null if the field holds a reference. */
    final Primitive primitive;

    HostField(Field field, Class<?> owner, String name, String descriptor, Class<?> type,
            boolean isStatic) {
        this.field = field;
        this.owner = owner;
        this.name = name;
        this.descriptor = descriptor;
        this.type = type;
        key = ";" + owner.getName() + "." + name + ":" + descriptor;
        this.isStatic = isStatic;
        primitive = Primitive.of(type);
    }

    /** A read-only reference field that only the device library has, whose value is computed. */
    static HostField computed(Class<?> owner, String name, String descriptor, Class<?> type,
            UnaryOperator<Object> getter) {
        return new HostField(null, owner, name, descriptor, type, false) {
            @Override
            public Object getReference(Object object) {
                return getter.apply(object);
            }
        };
    }

    /** Initialises the owner, and throws a {@link LinkageError} if that or anything else fails. */
    public static HostField find(Class<?> owner, String name, String descriptor, boolean isStatic) {
        return of(Native.findField(owner, name, descriptor, isStatic), descriptor);
    }

    public static HostField of(Field field, String descriptor) {
        return new DeclaredField(field, descriptor);
    }

    public final boolean isFinal() {
        return field == null || Modifier.isFinal(field.getModifiers());
    }

    /**
     * Whether this field, or an array that it holds, is not the program's to put, since it is
     * computed or is the JDK's.
     */
    public final boolean isNeverResident() {
        return field == null && primitive != null || Buffer.class.isAssignableFrom(owner)
                || owner == Printer.class || owner == LongAdder.class
                || owner.getClassLoader() == null && type.isArray();
    }

    /** Whether this is the array within an atomic array, which other threads update atomically. */
    public final boolean holdsAtomicElements() {
        return (owner == AtomicIntegerArray.class || owner == AtomicLongArray.class) && !isStatic;
    }

    public long getBits(Object object) {
        throw new UnsupportedOperationException(key);
    }

    public void setBits(Object object, long bits) {
        throw new UnsupportedOperationException(key);
    }

    public Object getReference(Object object) {
        throw new UnsupportedOperationException(key);
    }

    public void setReference(Object object, Object value) {
        throw new UnsupportedOperationException(key);
    }

    /** Copies this primitive field of some objects to the same indices of a column. */
    public void gather(Object column, Object[] objects, int from, int to) {
        for (int i = from; i < to; i++) {
            primitive.store(column, i, getBits(objects[i]));
        }
    }

    /** Copies a column, from its element {@code first} on, into this field of some objects. */
    public void scatter(Object column, int first, Object[] objects, int from, int to) {
        for (int i = from; i < to; i++) {
            setBits(objects[i], primitive.load(column, i - from + first));
        }
    }
}
