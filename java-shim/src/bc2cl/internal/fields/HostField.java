package bc2cl.internal.fields;

import bc2cl.internal.builtins.Printer;
import bc2cl.internal.jni.Native;
import bc2cl.internal.support.Primitive;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.UnaryOperator;

/**
 * Reads and writes one field, whatever its modifiers and its module say. This class goes through
 * JNI, which always works; the subclasses are faster ways for the fields that allow them. Primitive
 * values are bits, as {@link Primitive} has them. For a static field the object is ignored.
 */
public class HostField {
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

    private HostField(Field field, String descriptor) {
        this(field, field.getDeclaringClass(), field.getName(), descriptor, field.getType(),
                Modifier.isStatic(field.getModifiers()));
    }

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
        Field field = Native.findField(owner, name, descriptor, isStatic);
        if (owner.getClassLoader() != null) {
            return open(field) ? new Reflected(field, descriptor)
                    : new HostField(field, descriptor);
        }
        // Some JDKs would let us open their own classes, but print a warning.
        boolean hasAccessor = owner == Enum.class ? name.equals("ordinal")
                : name.equals("value")
                        && (owner == AtomicInteger.class || owner == AtomicLong.class
                                || Primitive.ofBox(owner) != null);
        return hasAccessor ? new WithAccessor(field, descriptor) : new HostField(field, descriptor);
    }

    private static boolean open(Field field) {
        try {
            field.setAccessible(true);
            return true;
        } catch (RuntimeException closedModule) {
            return false;
        }
    }

    public final boolean isFinal() {
        return field == null || Modifier.isFinal(field.getModifiers());
    }

    /** Whether the program has no way to put or get this field, or an array that it holds. */
    public final boolean isNeverResident() {
        return Buffer.class.isAssignableFrom(owner) || owner == Printer.class
                || owner == LongAdder.class || owner.getClassLoader() == null && type.isArray();
    }

    /** Whether this is the array within an atomic array, which other threads update atomically. */
    public final boolean holdsAtomicElements() {
        return (owner == AtomicIntegerArray.class || owner == AtomicLongArray.class) && !isStatic;
    }

    public long getBits(Object object) {
        return Native.getBits(field, holder(object), isStatic, primitive.letter);
    }

    public void setBits(Object object, long bits) {
        Native.setBits(field, holder(object), isStatic, primitive.letter, bits);
    }

    public Object getReference(Object object) {
        return Native.getReference(field, holder(object), isStatic);
    }

    public void setReference(Object object, Object value) {
        Native.setReference(field, holder(object), isStatic, value);
    }

    /** A loop that copies this primitive field of about {@code count} objects into a column. */
    public ColumnLoop gatherLoop(int count) {
        return (column, objects, from, to) -> {
            for (int i = from; i < to; i++) {
                primitive.store(column, i, getBits(objects[i]));
            }
        };
    }

    /** A loop that copies a column into this primitive field of about {@code count} objects. */
    public ColumnLoop scatterLoop(int count) {
        return (column, objects, from, to) -> {
            for (int i = from; i < to; i++) {
                setBits(objects[i], primitive.load(column, i));
            }
        };
    }

    private Object holder(Object object) {
        return isStatic ? owner : object;
    }

    /** A field of the JDK that has a public accessor. */
    private static final class WithAccessor extends HostField {
        WithAccessor(Field field, String descriptor) {
            super(field, descriptor);
        }

        @Override
        public long getBits(Object object) {
            return object instanceof Enum ? ((Enum<?>) object).ordinal() : primitive.unbox(object);
        }

        /** Of these fields, only those of the atomics are not final. */
        @Override
        public void setBits(Object object, long bits) {
            if (object instanceof AtomicLong) {
                ((AtomicLong) object).set(bits);
            } else {
                ((AtomicInteger) object).set((int) bits);
            }
        }
    }

    /** A field that reflection may read, and write unless it is final. */
    private static final class Reflected extends HostField {
        /** With fewer objects, defining a class for the loop costs more than it saves. */
        private static final int MANY = 4096;

        private ColumnLoop gather;
        private ColumnLoop scatter;

        Reflected(Field field, String descriptor) {
            super(field, descriptor);
        }

        @Override
        public long getBits(Object object) {
            try {
                switch (primitive.letter) {
                    case 'Z': return field.getBoolean(object) ? 1 : 0;
                    case 'F': return Float.floatToRawIntBits(field.getFloat(object));
                    case 'D': return Double.doubleToRawLongBits(field.getDouble(object));
                    default: return field.getLong(object);
                }
            } catch (IllegalAccessException opened) {
                throw new AssertionError(opened);
            }
        }

        @Override
        public void setBits(Object object, long bits) {
            if (isFinal()) {
                super.setBits(object, bits);
            } else {
                set(object, primitive.box(bits));
            }
        }

        @Override
        public Object getReference(Object object) {
            try {
                return field.get(object);
            } catch (IllegalAccessException opened) {
                throw new AssertionError(opened);
            }
        }

        @Override
        public void setReference(Object object, Object value) {
            if (isFinal()) {
                super.setReference(object, value);
            } else {
                set(object, value);
            }
        }

        private void set(Object object, Object value) {
            try {
                field.set(object, value);
            } catch (IllegalAccessException opened) {
                throw new AssertionError(opened);
            }
        }

        @Override
        public synchronized ColumnLoop gatherLoop(int count) {
            if (gather == null && count >= MANY) {
                gather = ColumnLoopLoader.gather(field);
            }
            return gather != null ? gather : super.gatherLoop(count);
        }

        @Override
        public synchronized ColumnLoop scatterLoop(int count) {
            if (scatter == null && count >= MANY && !isFinal()) {
                scatter = ColumnLoopLoader.scatter(field);
            }
            return scatter != null ? scatter : super.scatterLoop(count);
        }
    }
}
