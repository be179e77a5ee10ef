package bc2cl.internal.fields;

import bc2cl.internal.support.Primitive;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;

/** A field that a class declares. It makes the checks that {@link RawHeap} leaves out. */
final class DeclaredField extends HostField {
    /** Null unless the field is static. */
    private final Object staticBase;
    private final long offset;
    private final boolean isVolatile;

    DeclaredField(Field field, String descriptor) {
        super(field, field.getDeclaringClass(), field.getName(), descriptor, field.getType(),
                Modifier.isStatic(field.getModifiers()));
        staticBase = isStatic ? RawHeap.baseOf(field) : null;
        offset = RawHeap.offsetOf(field, isStatic);
        isVolatile = Modifier.isVolatile(field.getModifiers());
    }

    @Override
    public long getBits(Object object) {
        long bits = get(object, primitive.size);
        return primitive == Primitive.CHAR ? (char) bits : bits;
    }

    @Override
    public void setBits(Object object, long bits) {
        set(object, primitive.size, primitive == Primitive.BOOLEAN && bits != 0 ? 1 : bits);
    }

    @Override
    public Object getReference(Object object) {
        return RawHeap.getReference(base(object), referenceOffset());
    }

    @Override
    public void setReference(Object object, Object value) {
        fenceIfVolatile();
        RawHeap.setReference(base(object), referenceOffset(), type.cast(value));
        fenceIfVolatile();
    }

    /** The common types have loops of their own, which are twice as fast. */
    @Override
    public void gather(Object column, Object[] objects, int from, int to) {
        if (primitive == Primitive.INT) {
            for (int i = from; i < to; i++) {
                ((int[]) column)[i] = (int) get(objects[i], Integer.BYTES);
            }
        } else if (primitive == Primitive.LONG) {
            for (int i = from; i < to; i++) {
                ((long[]) column)[i] = get(objects[i], Long.BYTES);
            }
        } else if (primitive == Primitive.FLOAT) {
            for (int i = from; i < to; i++) {
                ((float[]) column)[i] = Float.intBitsToFloat((int) get(objects[i], Float.BYTES));
            }
        } else if (primitive == Primitive.DOUBLE) {
            for (int i = from; i < to; i++) {
                ((double[]) column)[i] = Double.longBitsToDouble(get(objects[i], Double.BYTES));
            }
        } else {
            super.gather(column, objects, from, to);
        }
    }

    @Override
    public void scatter(Object column, int first, Object[] objects, int from, int to) {
        int shift = first - from;
        if (primitive == Primitive.INT) {
            for (int i = from; i < to; i++) {
                set(objects[i], Integer.BYTES, ((int[]) column)[i + shift]);
            }
        } else if (primitive == Primitive.LONG) {
            for (int i = from; i < to; i++) {
                set(objects[i], Long.BYTES, ((long[]) column)[i + shift]);
            }
        } else if (primitive == Primitive.FLOAT) {
            for (int i = from; i < to; i++) {
                set(objects[i], Float.BYTES,
                        Float.floatToRawIntBits(((float[]) column)[i + shift]));
            }
        } else if (primitive == Primitive.DOUBLE) {
            for (int i = from; i < to; i++) {
                set(objects[i], Double.BYTES,
                        Double.doubleToRawLongBits(((double[]) column)[i + shift]));
            }
        } else {
            super.scatter(column, first, objects, from, to);
        }
    }

    private long get(Object object, int size) {
        return RawHeap.getBits(base(object), offset, size);
    }

    private void set(Object object, int size, long bits) {
        fenceIfVolatile();
        RawHeap.setBits(base(object), offset, size, bits);
        fenceIfVolatile();
    }

    private Object base(Object object) {
        return isStatic ? staticBase : owner.cast(Objects.requireNonNull(object));
    }

    private long referenceOffset() {
        if (primitive != null) {
            throw new ClassCastException(name + " holds no reference");
        }
        return offset;
    }

    private void fenceIfVolatile() {
        if (isVolatile) {
            RawHeap.fence();
        }
    }
}
